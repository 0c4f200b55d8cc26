"""Read a screenshot: find the grid, name its cells, and doubt what the rules forbid."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mssolve.board import COVERED, Position
from mssolve.errors import BudgetError, ContradictionError
from mssolve.grid import Cell
from mssolve.screenshot.choosing import boards_in
from mssolve.screenshot.lattice import Lattice
from mssolve.screenshot.naming import name_cells
from mssolve.screenshot.shot import PixelBox, Screenshot
from mssolve.screenshot.tiles import MINE, VALUES, WRONG_FLAG
from mssolve.screenshot.unsure import cover_unsure
from mssolve.solver import analyse
from mssolve.solver.possible import is_impossible

_MOST_CONFLICTS = 4
_MOST_DOUBTED = 0.4  # of the cells that show something; with more, the skin is not understood


class Seen(NamedTuple):
    screenshot: Screenshot
    lattice: Lattice
    mines: tuple[Cell, ...]  # that a lost game shows
    wrong_flags: tuple[Cell, ...]  # that it crosses out
    are_flags_sure: bool
    is_cut: bool
    others: list[PixelBox]  # the boards that were not read


def read_board(
    image: Image.Image, box: PixelBox | None = None, size: tuple[int, int] | None = None
) -> Seen:
    board, *others = boards_in(image, box, size)
    lattice, names = board.lattice, name_cells(board)
    position = Position(lattice.rows, lattice.cols, VALUES[names.looks].tobytes())

    def cells(chosen: NDArray[np.bool_]) -> set[Cell]:
        return set(map(position.grid.cell, np.flatnonzero(chosen).tolist()))

    unsure = _with_conflicts(position, frozenset(cells(names.doubts)))
    marked = cells(~np.isin(names.looks, (0, COVERED)))
    if len(marked & unsure) > max(_MOST_DOUBTED * len(marked), 8) and not names.is_cut:
        unsure = frozenset(cells(np.ones_like(names.doubts)))
    is_won = COVERED not in position.cells  # then the mines on show are as good as flags
    return Seen(
        Screenshot(image, lattice.box, position, unsure),
        lattice,
        () if is_won else tuple(sorted(cells(names.looks == MINE) - unsure)),
        tuple(sorted(cells(names.looks == WRONG_FLAG) - unsure)),
        names.are_flags_sure and not cells(names.looks == MINE) & unsure,
        names.is_cut,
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
