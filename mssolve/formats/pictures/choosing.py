"""Which grids of a picture to read, given what the user says about it."""

from itertools import product

from PIL import Image

from mssolve.formats.pictures.grids import MOST_CELLS, find_grids
from mssolve.formats.pictures.lattice import Lattice
from mssolve.formats.pictures.sighting import Sighting, sight
from mssolve.formats.screenshot import PixelBox
from mssolve.model.errors import InputError

_LEAST_CELL = 6  # pixels


def grids_in(
    image: Image.Image, box: PixelBox | None, size: tuple[int, int] | None
) -> list[Sighting]:
    """The largest and clearest first."""
    whole = PixelBox(0, 0, *image.size)
    _check(box or whole, size, whole)
    found = _found_in(image, box) if box else find_grids(image)
    if size:
        placings = [Lattice.filling(box or whole, *size)]
        placings += [placing for grid in found for placing in _resized(grid.lattice, *size)]
        ground = found[0].ground if found else None
        sightings = (sight(image, placing, ground) for placing in dict.fromkeys(placings))
        found = [max(sightings, key=lambda seen: seen.clarity)]
    # Beside a game in play, an empty grid is more likely a table than another game.
    return sorted(
        found, key=lambda grid: (grid.is_legible, grid.is_marked, _prominence(grid)), reverse=True
    )


def _check(box: PixelBox, size: tuple[int, int] | None, whole: PixelBox) -> None:
    if min(box.width, box.height) <= 0:
        raise InputError(f"the box {box} is empty: its order is left, top, right, bottom")
    if max(-box.left, -box.top, box.right - whole.right, box.bottom - whole.bottom) > _LEAST_CELL:
        raise InputError(f"the box {box} reaches outside the picture, which is {whole}")
    if size and size[0] * size[1] > MOST_CELLS:
        raise InputError(f"a picture's board may have at most {MOST_CELLS:,} cells")
    if size and min(box.height / size[0], box.width / size[1]) < _LEAST_CELL:
        raise InputError(f"{size[0]}x{size[1]} cells in {box} would be too small to read")


def _found_in(image: Image.Image, box: PixelBox) -> list[Sighting]:
    """The grids inside `box`, seen with their real surroundings."""
    return [
        sight(image, each._replace(left=each.left + box.left, top=each.top + box.top), ground)
        for each, *_, ground in find_grids(image.crop(box))
    ]


def _resized(lattice: Lattice, rows: int, cols: int) -> list[Lattice]:
    """From each corner of a grid that was found."""
    corners = product((0, lattice.rows - rows), (0, lattice.cols - cols))
    return [lattice.part(row, col, rows, cols) for row, col in corners]


def _prominence(grid: Sighting) -> float:
    if grid.ground is not None:  # a terminal prints each turn's board under the last
        return grid.lattice.box.width * grid.lattice.box.bottom * grid.clarity
    return grid.lattice.box.width * grid.lattice.box.height * grid.clarity**10
