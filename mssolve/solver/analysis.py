"""The chance of a mine in every cell."""

from contextlib import suppress
from typing import TypeAlias

from mssolve import _kernel
from mssolve.arguments import instance
from mssolve.board import FLAG, Position
from mssolve.deadline import DEFAULT_TIMEOUT, Deadline, Progress
from mssolve.errors import BudgetError, ContradictionError, InputError
from mssolve.grid import Cell
from mssolve.results import BACKENDS, Analysis, Backend
from mssolve.solver.failures import GAVE_UP, contradiction
from mssolve.solver.fallback import analyse_tangle, as_analysis, prove_without_total

Cells: TypeAlias = frozenset[Cell]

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
    instance(position, Position, "the position")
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
        answer = _kernel.analyse(position, True, seconds, deadline.progress)
    except GAVE_UP:
        return analyse_tangle(position, deadline)
    return as_analysis(position, "exact", answer)


def _doubting_flags(position: Position, backend: Backend, deadline: Deadline) -> Analysis:
    """Count without the flags too. If that proves them all, as is usual, one count is enough."""
    doubting = None
    if position.mines is not None:
        with suppress(*GAVE_UP):
            answer = _kernel.analyse(position, False, deadline.remaining / 2, deadline.progress)
            # A sea of mines may be all flags, and so no sea.
            if backend == "auto" and not answer.unproved_flags and answer.sea != 1:
                return as_analysis(position, "exact", answer)
            doubting = answer.safe, answer.mines, answer.unproved_flags
    analysis = _trusting_flags(position, backend, deadline.share(0.8))
    safe, mines, unproved = doubting or _proved_by_numbers(position, deadline)
    if unproved:
        analysis.unproved_flags = unproved
        analysis.safe_if_flags_hold = analysis.safe - safe
        analysis.mines_if_flags_hold = analysis.certain_mines - mines
    return analysis


def _proved_by_numbers(position: Position, deadline: Deadline) -> tuple[Cells, Cells, Cells]:
    """The safe cells, the mines and the unproved flags, with no help from flags or the total."""
    flags = frozenset(position.find(FLAG))
    try:
        deadline.check()
        proved = prove_without_total(position.without_flags(), deadline)
    except BudgetError:
        return frozenset(), frozenset(), flags
    return proved.safe, proved.certain_mines, flags - proved.certain_mines
