"""The answer to each kind of failure."""

import json
import re

from mssolve.model.errors import BudgetError, ContradictionError, MssolveError, Remedy
from mssolve.web import limits
from mssolve.web.analysing import API_KEYS
from mssolve.web.fields import Document
from mssolve.web.wording import sentence, worded


def for_page(failure: MssolveError | MemoryError, seconds: float) -> Document:
    error = _within_limits(failure, seconds)
    words = {"error": sentence(error.headline), "remedies": worded(error.remedies)}
    return error.document(_as_key) | words


def for_api(failure: MssolveError | MemoryError) -> tuple[Document, int]:
    """With its HTTP status."""
    error = _within_limits(failure, limits.MAX_SECONDS)
    error.remedies = tuple(each for each in error.remedies if each.setting in (None, *API_KEYS))
    status = 422 if isinstance(error, ContradictionError | BudgetError) else 400
    return error.document(_as_key), status


def _within_limits(failure: MssolveError | MemoryError, seconds: float) -> MssolveError:
    """A question cannot ask for more time, so a remedy that would is put another way."""
    if isinstance(failure, MemoryError):
        return BudgetError("the solver ran out of memory")
    others = [remedy for remedy in failure.remedies if remedy.setting != "timeout"]
    if len(others) < len(failure.remedies):
        # The library was given only what was left of the time.
        failure.cause = re.sub(r"within [\d.e-]+ s", f"within {seconds:g} s", failure.cause)
        budget = f"A question here has a budget of {seconds:g} s."
        failure.remedies = (*others, Remedy(f"{budget} The command line can wait longer."))
    return failure


def _as_key(remedy: Remedy) -> str:
    return f'"{remedy.setting}": {"..." if remedy.value is None else json.dumps(remedy.value)}'
