"""Read a screenshot: find the grid, name its cells, and doubt what the rules forbid."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mssolve.board import COVERED, Position
from mssolve.errors import BudgetError, ContradictionError, InputError, Remedy
from mssolve.grid import Cell
from mssolve.screenshot.choosing import grids_in
from mssolve.screenshot.grids import Sighting
from mssolve.screenshot.lattice import Lattice
from mssolve.screenshot.naming import name_cells
from mssolve.screenshot.shot import PixelBox, Screenshot
from mssolve.screenshot.tiles import MINE, VALUES, WRONG_FLAG
from mssolve.screenshot.unsure import cover_unsure
from mssolve.solver import analyse
from mssolve.solver.possible import is_impossible

_LEAST_CLARITY = 0.7
_MOST_CONFLICTS = 4
_MOST_DOUBTED, _FEW = (
    0.4,
    8,
)  # of the cells that show something; with more, it is no game that we know

_RETAKE = Remedy(
    "Take a screenshot, not a photo, of the whole grid, with cells of 12 pixels or more."
)
_GIVE_BOX = Remedy("says where the grid is, in pixels: left, top, right, bottom", "box")
_GIVE_SIZE = Remedy("gives its rows and columns", "size")


class Seen(NamedTuple):
    screenshot: Screenshot
    lattice: Lattice
    mines: tuple[Cell, ...]  # that a lost game shows
    wrong_flags: tuple[Cell, ...]  # that it crosses out
    are_flags_sure: bool
    is_cut: bool


def read_board(
    image: Image.Image, box: PixelBox | None = None, size: tuple[int, int] | None = None
) -> tuple[Seen, list[PixelBox]]:
    """The likeliest board, and where any others are."""
    # Beside a game in play, an empty grid is more likely a table than another game.
    grids = sorted(grids_in(image, box, size), key=lambda grid: not grid.is_marked)
    for grid in grids:
        if seen := _read(image, grid, insist=bool(box and size)):
            return seen, [each.lattice.box for each in grids if each.is_marked and each is not grid]
    what = f"{size[0]}x{size[1]} Minesweeper board" if size else "Minesweeper board"
    where = f"the box {box}" if box else f"this picture of {image.width}x{image.height} pixels"
    but = f": the grid at {grids[0].lattice.box} does not read as one" if grids and not size else ""
    remedies = [_RETAKE, *[_GIVE_BOX] * (not box), *[_GIVE_SIZE] * (not size)]
    raise InputError(f"found no {what} in {where}{but}", remedies=remedies)


def _read(image: Image.Image, grid: Sighting, *, insist: bool) -> Seen | None:
    """`None` if it is some other grid. If the user insists, every cell of such a grid is unsure."""
    if grid.clarity < _LEAST_CLARITY and not insist:
        return None
    lattice, names = grid.lattice, name_cells(image, grid)
    position = Position(lattice.rows, lattice.cols, VALUES[names.looks].tobytes())

    def cells(chosen: NDArray[np.bool_]) -> frozenset[Cell]:
        return frozenset(map(position.grid.cell, np.flatnonzero(chosen).tolist()))

    doubts, cut = cells(names.doubts), cells(names.cut)
    marked = cells((names.looks != 0) & (names.looks != COVERED))
    most_doubted = max(_MOST_DOUBTED * len(marked), _FEW)
    if len(marked & doubts) <= most_doubted:
        doubts |= _conflicting(position, doubts | cut)
    is_fresh = position.cells.count(COVERED) == len(position.cells) and len(doubts) <= 1
    is_game = len(marked & doubts) <= most_doubted if marked - doubts else is_fresh
    if not is_game and not insist:
        return None

    unsure = doubts | cut if is_game else cells(np.ones_like(names.cut))
    mines = cells(names.looks == MINE)
    is_won = COVERED not in position.cells  # then the mines on show are as good as flags
    return Seen(
        Screenshot(image, lattice.box, position, unsure),
        lattice,
        () if is_won else tuple(sorted(mines - unsure)),
        tuple(sorted(cells(names.looks == WRONG_FLAG) - unsure)),
        names.are_flags_sure and is_game and not mines & unsure,
        bool(cut),
    )


def _conflicting(position: Position, unsure: frozenset[Cell]) -> set[Cell]:
    """A game's numbers never conflict, though its flags may. So where they do, one is misread."""
    grid, numbers = position.grid, position.without_flags()
    suspects: set[Cell] = set()
    for _ in range(_MOST_CONFLICTS):
        trusted = cover_unsure(numbers, unsure | suspects)
        if not is_impossible(trusted):
            return suspects
        try:
            analyse(trusted, timeout=1)
        except ContradictionError as conflict:
            # The fault may also be a covered cell beside them that was taken for open.
            for index in map(grid.index, conflict.cells):
                near = (index, *grid.neighbours(index))
                suspects.update(
                    grid.cell(other) for other in near if numbers.cells[other] < COVERED
                )
        except BudgetError:
            break
    return suspects.union(*map(position.find, range(COVERED)))
