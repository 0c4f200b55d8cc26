"""The chance of a mine in every cell."""

from mssolve import _kernel
from mssolve.board import FLAG, Position
from mssolve.deadline import DEFAULT_TIMEOUT, Deadline, Progress
from mssolve.errors import BudgetError, ContradictionError, InputError
from mssolve.results import BACKENDS, Analysis, Backend
from mssolve.solver.failures import GAVE_UP, contradiction
from mssolve.solver.fallback import analyse_tangle, prove_without_total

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
    deadline = Deadline(timeout, progress)
    try:
        if FLAG in position.cells:
            return _doubting_flags(position, backend, deadline)
        return _trusting_flags(position, backend, deadline)
    except (_kernel.NoLayoutError, ContradictionError):
        raise contradiction(position, deadline) from None


def _trusting_flags(position: Position, backend: Backend, deadline: Deadline) -> Analysis:
    if position.mines is None:
        return prove_without_total(position, deadline)
    if backend != "auto":
        from mssolve.logic.counting import count  # the solvers are slow to import

        return count(position, backend, deadline)
    try:
        seconds = deadline.remaining * _EXACT_SHARE
        probabilities, safe, mines, sea, _ = _kernel.analyse(
            position, True, seconds, deadline.progress
        )
    except GAVE_UP:
        return analyse_tangle(position, deadline)
    return Analysis(position, "exact", probabilities, safe, mines, sea)


def _doubting_flags(position: Position, backend: Backend, deadline: Deadline) -> Analysis:
    """Count without the flags too. If that proves them all, as is usual, one count is enough."""
    bare = None
    if position.mines is not None:
        try:
            bare = _kernel.analyse(position, False, deadline.remaining / 2, deadline.progress)
        except GAVE_UP:
            pass
        else:
            if backend == "auto" and not bare[4]:
                return Analysis(position, "exact", bare[0], bare[1], bare[2], bare[3])
    analysis = _trusting_flags(position, backend, deadline.share(0.8))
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
