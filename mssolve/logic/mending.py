"""The changes to a single cell that would make an impossible position possible."""

from collections.abc import Iterator
from contextlib import suppress
from typing import TypeAlias

from mssolve.board import COVERED, FLAG, Position
from mssolve.deadline import Deadline
from mssolve.errors import BudgetError, Remedy
from mssolve.logic.constraints import Constraint, constraint_at, constraints_of
from mssolve.logic.totals import TotalCheck, solution
from mssolve.words import clue_name, listing

Change: TypeAlias = tuple[int, int]  # a cell and its new value

_MARGIN = 4  # how far round a conflict a change is tried before it is tried on the whole board
_MAX_CELLS = 10_000  # on a larger board, it is tried only there


def advice(position: Position, conflict: list[int], deadline: Deadline) -> list[Remedy]:
    """The changes, claiming only as much as was checked."""
    local: list[Change] = []
    whole = None
    with suppress(BudgetError):
        window = _window(position, conflict)
        for change in _candidates(position, conflict):
            changed = _changed(position, change)
            if _holds(changed, conflict, deadline) and _holds(changed, window, deadline):
                local.append(change)
        if position.grid.size <= _MAX_CELLS:
            whole = [change for change in local if _fits(_changed(position, change), deadline)]
    if whole:
        heading = "Any one of these changes would mend it:"
    elif whole is None:
        heading = "Any one of these changes would mend this part of the board:"
    else:
        heading = "Another cell or the total is wrong too. Any one of these would mend this part:"
    if local:
        return [Remedy("\n  ".join([heading, *_wording(position, whole or local)]))]
    return [] if deadline.passed else [Remedy("No change to a single cell mends it.")]


def _candidates(position: Position, conflict: list[int]) -> Iterator[Change]:
    """A change must alter a clue of the conflict, or give one more room."""
    cells = position.cells
    numbers = [clue for clue in conflict if cells[clue] != FLAG]
    yield from ((clue, COVERED) for clue in conflict if cells[clue] == FLAG)
    yield from ((clue, value) for clue in numbers for value in range(9) if value != cells[clue])
    beside = {other for clue in numbers for other in position.grid.neighbours(clue)}
    yield from ((cell, COVERED) for cell in sorted(beside.union(numbers)) if cells[cell] < COVERED)


def _changed(position: Position, change: Change) -> Position:
    return position.with_cell(position.grid.cell(change[0]), change[1])


def _window(position: Position, conflict: list[int]) -> list[int]:
    window = set(conflict)
    for _ in range(_MARGIN):
        window.update([other for cell in window for other in position.grid.neighbours(cell)])
    return sorted(window)


def _holds(position: Position, cells: list[int], deadline: Deadline) -> bool:
    """Whether the numbers among `cells` can all be right."""
    numbers = [constraint_at(position, cell) for cell in cells if position.cells[cell] < COVERED]
    return _solvable(numbers, deadline)


def _solvable(constraints: list[Constraint], deadline: Deadline) -> bool:
    return solution(constraints, 0, 8 * len(constraints), deadline) is not None


def _fits(position: Position, deadline: Deadline) -> bool:
    constraints = list(constraints_of(position, deadline))
    if position.mines_left is None:
        return _solvable(constraints, deadline)
    total = TotalCheck(position.cells.count(COVERED), position.mines_left, deadline)
    return total.allows(constraints)


def _wording(position: Position, changes: list[Change]) -> Iterator[str]:
    values: dict[int, list[int]] = {}
    for cell, value in changes:
        values.setdefault(cell, []).append(value)
    for cell, options in values.items():
        name = clue_name(position, cell)
        numbers = listing([str(value) for value in options if value != COVERED], "or")
        if position.cells[cell] == FLAG:
            yield f"remove {name}"
        else:
            yield f"change {name} to {numbers or 'a covered cell'}"
