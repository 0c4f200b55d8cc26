"""Read a screenshot: find the grid, name its cells, and doubt what the rules forbid."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from mssolve.board import COVERED, FLAG, Position
from mssolve.errors import BudgetError, ContradictionError
from mssolve.grid import Cell
from mssolve.screenshot.choosing import boards_in
from mssolve.screenshot.lattice import Lattice
from mssolve.screenshot.naming import name_cells
from mssolve.screenshot.shot import PixelBox, Screenshot
from mssolve.screenshot.tiles import MINE, WRONG_FLAG
from mssolve.screenshot.unsure import cover_unsure
from mssolve.solver import analyse
from mssolve.solver.possible import is_impossible

_VALUES = np.array([*range(FLAG + 1), FLAG, COVERED, COVERED], np.uint8)  # of each look
_MOST_CONFLICTS = 4


class Seen(NamedTuple):
    screenshot: Screenshot
    lattice: Lattice
    mines: tuple[Cell, ...]  # that the end of the game shows
    wrong_flags: tuple[Cell, ...]  # that it crosses out
    are_flags_sure: bool
    is_cut: bool
    others: list[PixelBox]  # the boards that were not read


def read_board(
    image: Image.Image, box: PixelBox | None = None, size: tuple[int, int] | None = None
) -> Seen:
    board, *others = boards_in(image, box, size)
    lattice, (looks, doubts, are_flags_sure, is_cut) = board.lattice, name_cells(board)
    position = Position(lattice.rows, lattice.cols, _VALUES[looks].tobytes())

    def cells(chosen: np.typing.NDArray[np.bool_]) -> tuple[Cell, ...]:
        return tuple(map(position.grid.cell, np.flatnonzero(chosen).tolist()))

    unsure = _with_conflicts(position, frozenset(cells(doubts)))
    return Seen(
        Screenshot(image, lattice.box, position, unsure),
        lattice,
        cells((looks == MINE) & ~doubts),
        cells((looks == WRONG_FLAG) & ~doubts),
        are_flags_sure,
        is_cut,
        [other.lattice.box for other in others],
    )


def _with_conflicts(position: Position, unsure: frozenset[Cell]) -> frozenset[Cell]:
    """A game's numbers never conflict, though its flags may. So where they do, one is misread."""
    grid, numbers = position.grid, position.without_flags()
    for _ in range(_MOST_CONFLICTS):
        trusted = cover_unsure(numbers, unsure)
        if not is_impossible(trusted):
            return unsure
        try:
            analyse(trusted, timeout=1)
        except ContradictionError as conflict:
            beside = (
                other for cell in conflict.cells for other in grid.neighbours(grid.index(cell))
            )
            unsure = unsure.union(
                conflict.cells, (grid.cell(i) for i in beside if numbers.cells[i] < COVERED)
            )
        except BudgetError:
            break
    return unsure.union(*map(position.find, range(COVERED)))
