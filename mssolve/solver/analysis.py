"""The chance of a mine in every cell."""

from collections.abc import Callable
from typing import TypeAlias

from mssolve import _kernel
from mssolve.board import FLAG, Position
from mssolve.deadline import DEFAULT_TIMEOUT, Deadline
from mssolve.errors import BudgetError, ContradictionError, InputError
from mssolve.results import BACKENDS, Analysis, Backend
from mssolve.solver.failures import GAVE_UP, contradiction
from mssolve.solver.fallback import analyse_tangle, prove_without_total

Progress: TypeAlias = Callable[[float], None] | None

_EXACT_SHARE = 0.75  # of the time; the rest is kept for an estimate


def analyse(
    position: Position,
    *,
    backend: Backend = "auto",
    timeout: float | None = DEFAULT_TIMEOUT,
    progress: Progress = None,
) -> Analysis:
    """The mine probability of every cell, and the cells that are proved.

    `progress` is called now and then with the share done. Raises `ContradictionError` if no
    layout fits, and `BudgetError` if there is no answer, not even an estimate, in time.
    """
    if backend not in BACKENDS:
        raise InputError(f"unknown back end {backend!r}: choose {', '.join(BACKENDS)}")
    deadline = Deadline(timeout)
    try:
        if FLAG in position.cells:
            return _doubting_flags(position, backend, deadline, progress)
        return _trusting_flags(position, backend, deadline, progress)
    except (_kernel.NoLayoutError, ContradictionError):
        raise contradiction(position, deadline) from None


def _trusting_flags(
    position: Position, backend: Backend, deadline: Deadline, progress: Progress
) -> Analysis:
    if position.mines is None:
        return prove_without_total(position, deadline)
    if backend != "auto":
        from mssolve.logic.counting import count  # the solvers are slow to import

        return count(position, backend, deadline)
    try:
        seconds = deadline.seconds * _EXACT_SHARE
        probabilities, safe, mines, sea, _ = _kernel.analyse(position, True, seconds, progress)
    except GAVE_UP:
        return analyse_tangle(position, deadline)
    return Analysis(position, "exact", probabilities, safe, mines, sea)


def _doubting_flags(
    position: Position, backend: Backend, deadline: Deadline, progress: Progress
) -> Analysis:
    """Count without the flags too. If that proves them all, as is usual, one count is enough."""
    bare = None
    if position.mines is not None:
        try:
            bare = _kernel.analyse(position, False, deadline.seconds / 2, progress)
        except GAVE_UP:
            pass
        else:
            if backend == "auto" and not bare[4]:
                return Analysis(position, "exact", bare[0], bare[1], bare[2], bare[3])
    analysis = _trusting_flags(position, backend, deadline.share(0.8), progress)
    if bare:
        safe, analysis.unproved_flags = bare[1], bare[4]
    else:
        try:
            proved = prove_without_total(position.without_flags(), deadline)
            safe, mines = proved.safe, proved.certain_mines
        except BudgetError:
            safe = mines = frozenset()
        analysis.unproved_flags = frozenset(position.find(FLAG)) - mines
    if analysis.unproved_flags:
        analysis.safe_if_flags_hold = analysis.safe - safe
    return analysis
