"""Read a screenshot: find the grid, name its cells, and doubt what the rules forbid."""

from collections.abc import Iterator
from dataclasses import replace
from math import dist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mssolve.formats.pictures.blanks import groups_of
from mssolve.formats.pictures.borders import open_sides
from mssolve.formats.pictures.choosing import grids_in
from mssolve.formats.pictures.closeups import looked_closer
from mssolve.formats.pictures.counter import Counter, read_counter
from mssolve.formats.pictures.cursors import without_cursor
from mssolve.formats.pictures.lattice import Lattice
from mssolve.formats.pictures.naming import name_cells
from mssolve.formats.pictures.sighting import Sighting, sight
from mssolve.formats.pictures.straightening import straightened
from mssolve.formats.pictures.threads import one_thread
from mssolve.formats.pictures.tiles import MINE, VALUES, WRONG_FLAG
from mssolve.formats.screenshot import PixelBox
from mssolve.model import COVERED, FLAG, Cell, Position
from mssolve.model.errors import BudgetError, ContradictionError, InputError, Remedy
from mssolve.model.grid import SIDES, grid_of
from mssolve.model.rules import usual_total
from mssolve.solver import analyse
from mssolve.solver.possible import is_impossible

_LEAST_CLARITY, _STRAIGHT = 0.7, 0.99
_MOST_CONFLICTS = 4
# Of the cells that show something. With more in doubt, it is no game that we know.
_MOST_DOUBTED, _FEW = 0.4, 8
_UNDER_POINTER = 4  # cells
_TINY, _SMALL = 25, 64  # cells

_RETAKE = Remedy(
    "Take a screenshot, not a photo, of the whole grid, with cells of 12 pixels or more."
)
_GIVE_BOX = Remedy("says where the grid is, in pixels: left, top, right, bottom", "box")
_GIVE_SIZE = Remedy("gives its rows and columns", "size")


class Seen(NamedTuple):
    box: PixelBox
    position: Position  # with its doubts, and no total
    likeliest: Position
    wrong_flags: tuple[Cell, ...]  # that a lost game crosses out
    flags: int  # that the player placed
    are_flags_sure: bool
    counter: Counter | None
    may_be_paper: bool
    image: Image.Image  # that `box` is in: a copy, if the picture had to be straightened
    misread: frozenset[Cell]  # perhaps: in doubt for their own sake, and not for an edge's


@one_thread()
def read_board(
    image: Image.Image, box: PixelBox | None = None, size: tuple[int, int] | None = None
) -> tuple[Seen, list[PixelBox]]:
    """The likeliest board, and where any others are."""
    grids = grids_in(image, box, size)
    seen, others = _first_board(image, grids, box, size)
    is_print = bool(seen and seen.may_be_paper and seen.misread)
    if not box and (is_print or not seen or _sure_cells(seen) < 0.9 * len(seen.position.cells)):
        for other in _askew(image, [] if is_print else grids, size):
            if not seen or _sure_cells(other) > _sure_cells(seen):
                return other, []
    if seen:
        return seen, others
    what = f"{size[0]}x{size[1]} Minesweeper board" if size else "Minesweeper board"
    where = f"the box {box}" if box else f"this picture of {image.width}x{image.height} pixels"
    but = f": the grid at {grids[0].lattice.box} does not read as one" if grids and not size else ""
    remedies = [_RETAKE, *[_GIVE_BOX] * (not box), *[_GIVE_SIZE] * (not size)]
    raise InputError(f"found no {what} in {where}{but}", remedies=remedies)


def read_at(image: Image.Image, lattice: Lattice, *, is_whole: bool) -> Position | None:
    """The cells of a board, or of a part of one, whose place is known."""
    seen = _read(image, sight(image, lattice), is_size_given=is_whole, insist=False)
    return seen.position if seen else None


def _first_board(
    image: Image.Image, grids: list[Sighting], box: PixelBox | None, size: tuple[int, int] | None
) -> tuple[Seen | None, list[PixelBox]]:
    refused: list[Sighting] = []
    for grid in grids:
        if any(_rules_out(other, grid) for other in refused):
            continue
        if seen := _read(image, grid, is_size_given=bool(size), insist=bool(box and size)):
            games = (each.lattice for each in grids if each.is_marked and each.is_legible)
            return seen, [game.box for game in games if not grid.lattice.holds(*game.middle)]
        refused.append(grid)
    return None, []


def _rules_out(refused: Sighting, grid: Sighting) -> bool:
    """A poorer view of the same cells is no better, and a terminal's earlier boards are stale."""
    if refused.lattice.holds(*grid.lattice.middle):
        return grid.clarity < refused.clarity - 0.05
    is_typed = refused.ground is not None and grid.ground is not None
    return is_typed and refused.is_legible and refused.is_marked


def _askew(
    image: Image.Image, grids: list[Sighting], size: tuple[int, int] | None
) -> Iterator[Seen]:
    """The printed puzzles that fill an outline, but for those among the straight `grids`."""
    straight = {grid.looks.shape[:2] for grid in grids if grid.clarity > _STRAIGHT}
    for copy, outline in straightened(image):
        seen, _ = _first_board(copy, grids_in(copy, None, size), None, size)
        if not (seen and seen.may_be_paper):
            continue
        lattice = Lattice.filling(seen.box, seen.position.rows, seen.position.cols)
        whole = round(outline.height / lattice.height), round(outline.width / lattice.width)
        if dist(seen.box, outline) > 1.2 * lattice.height or whole in straight:
            continue
        if whole != (lattice.rows, lattice.cols):  # a line was missed, but the border holds it
            seen, _ = _first_board(
                copy, [sight(copy, Lattice.filling(outline, *whole))], None, size
            )
        if seen:
            yield seen


def _sure_cells(seen: Seen) -> int:
    return len(seen.position.cells) - len(seen.position.unsure)


def _read(image: Image.Image, seen: Sighting, *, is_size_given: bool, insist: bool) -> Seen | None:
    """`None` if it is some other grid. If the user insists, every cell of such a grid is unsure."""
    if (seen.clarity < _LEAST_CLARITY or (seen.is_too_fine and not is_size_given)) and not insist:
        return None
    seen, may_hide_flag = without_cursor(seen)
    seen = looked_closer(image, seen)
    size = seen.lattice.rows, seen.lattice.cols
    grid = grid_of(*size)

    def cells(chosen: NDArray[np.bool_]) -> frozenset[Cell]:
        return frozenset(map(grid.cell, np.flatnonzero(chosen).tolist()))

    edges = open_sides(image, seen, is_size_given=is_size_given, has_header=False)
    cut = frozenset[Cell]().union(*map(grid.edge, edges))
    names = name_cells(seen, np.array([grid.cell(index) in cut for index in range(grid.size)]))
    likeliest = Position(*size, VALUES[names.looks].tobytes())
    flags = int(np.isin(names.looks, (FLAG, WRONG_FLAG)).sum())
    mines = cells(names.looks == MINE)
    if COVERED not in likeliest.cells:  # in a won game, the mines on show are as good as flags
        flags, mines = flags + len(mines), frozenset()

    doubts, marked = cells(names.doubts), cells((names.looks != 0) & (names.looks != COVERED))
    counter, suspects = None, set[Cell]()
    if _is_game(likeliest, marked, doubts):
        counter = read_counter(image, seen.lattice, flags)
        if counter and edges:
            # A board that was cut to a preset's size would not have that preset's mines.
            is_known = is_size_given or counter.total(flags) == usual_total(*size)
            edges = open_sides(image, seen, is_size_given=is_known, has_header=counter.is_above)
        numbers = replace(likeliest.without_flags(), unsure=doubts, unsure_edges=edges)
        doubts |= (suspects := _conflicting(numbers))
    if not (is_game := _is_game(likeliest, marked, doubts)) and not insist:
        return None
    # Small grids are mostly other games, with no 1 or cleared cell to show for their numbers.
    is_cleared = any(likeliest[cell] < 2 for cell in cells(~names.doubts) - doubts)
    is_other = grid.size <= (_TINY if counter else _SMALL) and not is_cleared
    is_other |= names.may_be_table and not counter
    if not is_size_given and (is_other or (grid.size <= _TINY and suspects)):
        return None

    if not is_size_given and any(suspects.intersection(grid.edge(side)) for side in SIDES):
        edges = frozenset(SIDES)  # a number's mines may be out of sight, so the size is no proof
    if len(doubts) > _FEW:  # more than a pointer explains
        doubts |= _exposed_zeros(likeliest, doubts)
    unsure = doubts if is_game else cells(np.ones_like(names.doubts))
    position = replace(likeliest, known_mines=mines, unsure=unsure, unsure_edges=edges)
    if not is_size_given and len(position.unsure) == grid.size:
        return None
    crossed = cells(names.looks == WRONG_FLAG)
    lost = (mines | crossed) & position.unsure  # `likeliest` cannot tell these from other cells
    wrong_flags = tuple(sorted(crossed - lost))
    are_flags_sure = names.are_flags_sure and is_game and not suspects and not lost
    are_flags_sure &= bool(flags) or not may_hide_flag
    box, misread = seen.lattice.box, unsure | lost
    return Seen(
        box,
        position,
        likeliest,
        wrong_flags,
        flags,
        are_flags_sure,
        counter,
        names.may_be_paper,
        image,
        misread,
    )


def _is_game(likeliest: Position, marked: frozenset[Cell], doubts: frozenset[Cell]) -> bool:
    """Whether enough is plain. The `marked` cells are those that show something."""
    if marked <= doubts:
        return len(doubts) <= _UNDER_POINTER and doubts.issuperset(likeliest.find(0))
    is_legible = len(marked & doubts) <= max(_MOST_DOUBTED * len(marked), _FEW)
    is_legible &= len(doubts - marked) <= max(2 * len(marked - doubts), 2 * _FEW)
    return is_legible and len(doubts) < 2 / 3 * len(likeliest.cells)


def _exposed_zeros(likeliest: Position, doubts: frozenset[Cell]) -> set[Cell]:
    """The zeros beside cells that may be covered. In a hard skin, any blank may pass for one."""
    grid = likeliest.grid
    shut = {*doubts, *likeliest.find(COVERED), *likeliest.find(FLAG)}
    beside = {other for cell in shut for other in grid.neighbours(grid.index(cell))}
    return {cell for cell in map(grid.cell, beside) if likeliest[cell] == 0}


def _conflicting(numbers: Position) -> set[Cell]:
    """A game's numbers never conflict, though its flags may. So where they do, one is misread."""
    grid = numbers.grid
    suspects: set[Cell] = set()
    zeros = list(groups_of(grid, np.frombuffer(numbers.cells, np.uint8) == 0))
    for _ in range(_MOST_CONFLICTS):
        trusted = replace(numbers, unsure=numbers.unsure | suspects)
        if not is_impossible(trusted):
            return suspects
        try:
            analyse(trusted, timeout=1)
        except ContradictionError as conflict:
            # The fault may also be covered cells beside them that were taken for zeros.
            near = {*map(grid.index, conflict.cells)}
            near.update(*map(grid.neighbours, list(near)))
            near.update(*[group for group in zeros if not near.isdisjoint(group)])
            suspects.update(grid.cell(index) for index in near if numbers.cells[index] < COVERED)
        except BudgetError:
            break
    return suspects.union(*map(numbers.find, range(COVERED)))
