"""A second look at the digits, each centred and enlarged, by a network that knows only digits."""

import math

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mssolve.formats.pictures.lattice import Lattice
from mssolve.formats.pictures.likeness import Mask, cells_of, smooth_cells
from mssolve.formats.pictures.network import Floats, Layer, log_chances, median
from mssolve.formats.pictures.sighting import Sighting
from mssolve.formats.pictures.tiles import NO_CELL, SIDE, WRITTEN_ZERO
from mssolve.formats.screenshot import PixelBox
from mssolve.model import COVERED, FLAG

DIGITS = [WRITTEN_ZERO, *range(1, COVERED)]  # the network's classes. Its last is anything else
FEATURES = 4
LAYERS = (
    Layer(24, (4, 4), (2, 2)),
    Layer(40, (3, 3), (1, 1)),
    Layer(64, (3, 3), (2, 2)),
    Layer(64, (4, 4), (6, 6)),
    Layer(len(DIGITS) + 1, (1, 1), (1, 1)),
)

_OTHERS = [look for look in range(NO_CELL) if look not in DIGITS]
_PLAIN = 0.995  # a chance that needs no second look
_MOST, _SAMPLES = 400, 3  # cells in all, and of each plain digit
_HEIGHT = 0.62  # of a digit, as a share of its close-up
_SMALL = 0.3  # the same of its cell, below which the first look may see no digit at all
_FAINT = 8  # levels


def looked_closer(image: Image.Image, seen: Sighting) -> Sighting:
    chances = np.exp(seen.looks[..., :NO_CELL])
    chances /= chances.sum(axis=-1, keepdims=True)
    names, digits = chances.argmax(axis=-1), chances[..., DIGITS]
    if not (is_digit := np.isin(names, DIGITS)).any():
        return seen
    cells = cells_of(seen.sheet, ring=1)
    box = usual_box(cells[is_digit][:60])
    is_unclear = (digits.max(axis=-1) < _PLAIN) & (digits.sum(axis=-1) > 0.03)
    if is_small := box.height < _SMALL:
        left, top, right, bottom = (round(SIDE * side) for side in box)
        has_ink = cells[:, :, top:bottom, left:right].std(axis=(2, 3)).max(axis=-1) > _FAINT
        is_unclear |= has_ink & (names != FLAG) & ~smooth_cells(seen.thumbs)[1:-1, 1:-1]

    def second_looks(chosen: Mask) -> Floats:
        rows, cols = np.nonzero(chosen)
        row = np.hstack([*close_ups(image, seen.lattice, box, rows, cols)])
        found: Floats = log_chances("digits", LAYERS, row)[0]
        return found

    # A whole skin may be misread with ease, so a few of each sign are checked too.
    is_sample = np.zeros_like(is_digit)
    for name in set(names[~is_unclear].tolist()) - {0, COVERED}:
        is_sample.flat[np.flatnonzero((names == name) & ~is_unclear)[:_SAMPLES]] = True
    if is_sample.any():
        said = names[is_sample]
        checked = np.array([*DIGITS, COVERED])[second_looks(is_sample).argmax(axis=1)]
        if 3 * np.sum(checked[is_digit[is_sample]] == COVERED) > is_digit[is_sample].sum():
            return seen  # the digits are not in the box
        is_unclear |= np.isin(names, said[checked != np.where(is_digit[is_sample], said, COVERED)])
    is_unclear.flat[np.flatnonzero(is_unclear)[_MOST:]] = False
    if not is_unclear.any():
        return seen
    looks = seen.ringed_looks.copy()
    pooled = _pooled(seen.looks[is_unclear], second_looks(is_unclear), 0.1 if is_small else 0.4)
    looks[1:-1, 1:-1][is_unclear] = pooled
    return seen._replace(ringed_looks=looks)


def _pooled(first: Floats, second: Floats, weight: float) -> Floats:
    """The `first` look has that `weight`, and alone sees what lies round a cell and over it."""
    other = np.logaddexp.reduce(first[:, _OTHERS], axis=1, keepdims=True)
    both = weight * np.hstack([first[:, DIGITS], other]).clip(-12) + second
    both -= np.logaddexp.reduce(both, axis=1, keepdims=True)
    both += np.logaddexp.reduce(first[:, :NO_CELL], axis=1, keepdims=True)
    pooled = first.copy()
    pooled[:, DIGITS] = both[:, :-1]
    # What is no digit after all, and was nothing else at first, is some strange sign.
    kept = np.minimum(both[:, -1:], other + 2)
    pooled[:, _OTHERS] += kept - other
    strange = np.exp(first[:, NO_CELL]) + (np.exp(both[:, -1]) - np.exp(kept[:, 0]))
    pooled[:, NO_CELL] = np.log(strange + 1e-9)
    return pooled


def usual_box(cells: Floats) -> PixelBox:
    """Where the digits stand in their `cells`, from 0 to 1."""
    inner = cells[:, 3:-3, 3:-3]  # a fat digit may cover most of its cell, but not its corners
    sides = inner[:, [0, -1]], inner[:, :, [0, -1]], inner[:, ::2, ::2]
    grounds = median(np.hstack([side.reshape(len(cells), -1, 3) for side in sides]), axis=1)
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


def close_ups(
    image: Image.Image,
    lattice: Lattice,
    digit: PixelBox,
    rows: NDArray[np.intp],
    cols: NDArray[np.intp],
) -> Floats:
    """The square round the `digit` of each cell, as its difference from the ground."""
    side = lattice.height * min(max(digit.height / _HEIGHT, 0.22), 1.15)
    xs = lattice.left + lattice.width * (cols + (digit.left + digit.right) / 2) - side / 2
    ys = lattice.top + lattice.height * (rows + (digit.top + digit.bottom) / 2) - side / 2
    column = Image.new("RGB", (SIDE, SIDE * len(xs)))
    for at, (x, y) in enumerate(zip(xs.tolist(), ys.tolist(), strict=True)):
        left, top = math.floor(x), math.floor(y)
        part = image.crop((left, top, math.ceil(x + side) + 1, math.ceil(y + side) + 1))
        box = x - left, y - top, x - left + side, y - top + side
        column.paste(part.resize((SIDE, SIDE), Image.Resampling.BICUBIC, box), (0, at * SIDE))
    inks = np.asarray(column, np.float32).reshape(-1, SIDE, SIDE, 3)
    inks = inks - median(inks[:, 2:-2:2, 2:-2:2].reshape(len(inks), -1, 3), axis=1)[:, None, None]
    strengths = abs(inks).mean(axis=-1, keepdims=True)
    most = strengths[:, 5:-5, 6:-6].max(axis=(1, 2), keepdims=True) + 10
    features: Floats = (np.concatenate([inks, strengths], axis=-1) / most).clip(-1.9, 1.9)
    return features
