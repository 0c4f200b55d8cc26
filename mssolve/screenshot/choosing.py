"""Which grid of a picture to read, given what the user says about it."""

from itertools import product

import numpy as np
from PIL import Image

from mssolve.board import COVERED
from mssolve.errors import InputError, Remedy
from mssolve.screenshot.grids import MOST_CELLS, Sighting, find_grids, sight
from mssolve.screenshot.lattice import Lattice
from mssolve.screenshot.shot import PixelBox

GIVE_BOX = Remedy("says where the grid is, in pixels: left, top, right, bottom", "box")
GIVE_SIZE = Remedy("gives its rows and columns", "size")
_RETAKE = Remedy(
    "Take a screenshot, not a photo, with the whole grid in view and cells of 12 pixels or more."
)

_LEAST_CLARITY, _LEAST_PLACED_CLARITY = 0.7, 0.4
_LEAST_CELL = 6  # pixels


def boards_in(
    image: Image.Image, box: PixelBox | None, size: tuple[int, int] | None
) -> list[Sighting]:
    """At least one board, and the likeliest first."""
    whole = PixelBox(0, 0, *image.size)
    _check(box or whole, size, whole)
    found = _found_in(image, box) if box else find_grids(image)
    if size:
        placings = [Lattice.filling(box or whole, *size)]
        placings += [placing for grid in found for placing in _resized(grid.lattice, *size)]
        sightings = (sight(image, placing) for placing in dict.fromkeys(placings))
        found = [max(sightings, key=lambda seen: seen.clarity)]
    least = _LEAST_PLACED_CLARITY if size else _LEAST_CLARITY
    boards = [grid for grid in found if grid.clarity >= least and _is_a_game(grid)]
    if not boards:
        where = f"the box {box}" if box else f"this picture of {image.width}x{image.height} pixels"
        remedies = [_RETAKE, *[GIVE_BOX] * (not box), *[GIVE_SIZE] * (not size)]
        what = f"{size[0]}x{size[1]} " if size else ""
        raise InputError(f"found no {what}Minesweeper board in {where}", remedies=remedies)
    return sorted(boards, key=_prominence, reverse=True)


def _check(box: PixelBox, size: tuple[int, int] | None, whole: PixelBox) -> None:
    width, height = box.right - box.left, box.bottom - box.top
    if min(width, height) <= 0:
        raise InputError(f"the box {box} is empty: its order is left, top, right, bottom")
    if max(-box.left, -box.top, box.right - whole.right, box.bottom - whole.bottom) > _LEAST_CELL:
        raise InputError(f"the box {box} reaches outside the picture, which is {whole}")
    if size and size[0] * size[1] > MOST_CELLS:
        raise InputError(f"a picture's board may have at most {MOST_CELLS:,} cells")
    if size and min(height / size[0], width / size[1]) < _LEAST_CELL:
        raise InputError(f"{size[0]}x{size[1]} cells in {box} would be too small to read")


def _found_in(image: Image.Image, box: PixelBox) -> list[Sighting]:
    """The grids inside `box`, seen with their real surroundings."""
    lattices = (grid.lattice for grid in find_grids(image.crop(box)))
    return [
        sight(image, each._replace(left=each.left + box.left, top=each.top + box.top))
        for each in lattices
    ]


def _resized(lattice: Lattice, rows: int, cols: int) -> list[Lattice]:
    """From each corner of a grid that was found."""
    corners = product((0, lattice.rows - rows), (0, lattice.cols - cols))
    return [lattice.part(row, col, rows, cols) for row, col in corners]


def _is_a_game(grid: Sighting) -> bool:
    """Squared paper is not one, though a board that nobody has clicked is."""
    return grid.is_marked or bool(np.exp(grid.looks[..., COVERED]).mean() > 0.7)


def _prominence(grid: Sighting) -> tuple[bool, float]:
    left, top, right, bottom = grid.lattice.box
    return grid.is_marked, (right - left) * (bottom - top) * grid.clarity**10
