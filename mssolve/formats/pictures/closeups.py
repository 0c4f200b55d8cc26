"""A second look at the signs that are unclear, each centred and enlarged."""

import math

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mssolve.formats.pictures.grids import Sighting
from mssolve.formats.pictures.likeness import cells_of
from mssolve.formats.pictures.network import Floats, median
from mssolve.formats.pictures.tiles import MARGIN, NO_CELL, SIDE, WRITTEN_ZERO, looks_of
from mssolve.formats.screenshot import PixelBox
from mssolve.model import COVERED

_PLAIN = 0.99  # a chance that needs no second look
_MOST = 120  # cells
_HEIGHTS = 0.5, 0.64  # of a digit in each close-up, as a share of its cell
_WEIGHT = 0.4  # of each look, as they are far from independent
_KEPT = 0.1  # of the first look's chances, since it alone sees all that lies over a cell


def looked_closer(image: Image.Image, seen: Sighting) -> Sighting:
    chances, lattice = np.exp(seen.looks), seen.lattice
    names = chances[..., :NO_CELL].argmax(axis=-1)
    is_digit = ((names > 0) & (names < COVERED)) | (names == WRITTEN_ZERO)
    sureness = np.where(np.isin(names, (0, COVERED)), 1, chances[..., :NO_CELL].max(axis=-1))
    unclear = np.argsort(sureness, axis=None)[: min(_MOST, np.count_nonzero(sureness < _PLAIN))]
    if not unclear.size or not is_digit.any():
        return seen
    rows, cols = np.unravel_index(unclear, names.shape)
    digit = _usual_box(cells_of(seen.sheet)[1:-1, 1:-1][is_digit][:60])
    xs = lattice.left + lattice.width * (cols + (digit.left + digit.right) / 2)
    ys = lattice.top + lattice.height * (rows + (digit.top + digit.bottom) / 2)
    first = seen.looks[rows, cols]
    views = [first]
    for height in _HEIGHTS:
        side = lattice.height * min(max(digit.height / height, 0.4), 1.1)
        views.append(looks_of(_close_ups(image, xs, ys, side))[0])
    pooled = _WEIGHT * np.sum([_with_blanks_alike(view) for view in views], axis=0)
    pooled -= np.logaddexp.reduce(np.delete(pooled, 0, axis=1), axis=1, keepdims=True)
    pooled += first - _with_blanks_alike(first)  # only a whole cell shows which blank it is
    looks = seen.ringed_looks.copy()
    looks[rows + 1, cols + 1] = np.logaddexp(pooled + math.log(1 - _KEPT), first + math.log(_KEPT))
    return seen._replace(ringed_looks=looks)


def _with_blanks_alike(looks: Floats) -> Floats:
    alike = looks.copy()
    alike[:, 0] = alike[:, COVERED] = np.logaddexp(looks[:, 0], looks[:, COVERED])
    return alike


def _usual_box(cells: Floats) -> PixelBox:
    """Where the digits stand in their `cells`, from 0 to 1."""
    grounds = median(cells[:, 4:-2:3, 4:-2:3].reshape(len(cells), -1, 3), axis=1)
    inks = abs(cells - grounds[:, None, None]).sum(axis=-1)
    inks /= inks[:, 5:-5, 5:-5].max(axis=(1, 2), keepdims=True) + 1
    top, bottom = _middle_run(median(inks[:, :, 6:-6].max(axis=2), axis=0))
    left, right = _middle_run(inks[:, top:bottom].max(axis=1).mean(axis=0))
    return PixelBox(left / SIDE, top / SIDE, right / SIDE, bottom / SIDE)


def _middle_run(inks: Floats) -> tuple[int, int]:
    """The inked stretch that is nearest to the middle, and so is no grid line."""
    peak = int((inks * np.hanning(SIDE)).argmax())
    gaps = np.array([-1, *np.flatnonzero(inks < 0.35 * inks[peak]), SIDE])
    return int(gaps[gaps < peak].max()) + 1, int(gaps[gaps > peak].min())


def _close_ups(
    image: Image.Image, xs: NDArray[np.float64], ys: NDArray[np.float64], side: float
) -> Image.Image:
    """A sheet of one row, whose cells are the squares of that `side` round each point."""
    row = Image.new("RGB", (SIDE * len(xs), SIDE))
    for at, (x, y) in enumerate(
        zip((xs - side / 2).tolist(), (ys - side / 2).tolist(), strict=True)
    ):
        left, top = math.floor(x), math.floor(y)
        part = image.crop((left, top, math.ceil(x + side) + 1, math.ceil(y + side) + 1))
        box = x - left, y - top, x - left + side, y - top + side
        row.paste(part.resize((SIDE, SIDE), Image.Resampling.BICUBIC, box), (at * SIDE, 0))
    margins = (MARGIN, MARGIN), (MARGIN, MARGIN), (0, 0)
    return Image.fromarray(np.pad(np.asarray(row), margins, "wrap"))
