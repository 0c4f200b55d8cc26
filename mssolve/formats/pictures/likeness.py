"""Compare the cells of one picture with each other, since a skin draws one thing one way."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mssolve.formats.pictures.network import Floats, median
from mssolve.formats.pictures.tiles import MARGIN, SIDE

THUMB = SIDE // 2
GREY = np.array([0.3, 0.55, 0.15], np.float32)  # which compression spoils least
RIM = np.pad(np.zeros((THUMB - 4, THUMB - 4), bool), 2, constant_values=True)
_MOST_COMPARED = 600
_BEND = 24  # levels by which a slope may change from one pixel of a thumbnail to the next
_FLAT = 4  # levels by which a plain ground may vary


def cells_of(sheet: Image.Image, side: int = SIDE) -> Floats:
    """The colours of each cell of a sheet, as (rows, cols, side, side, 3)."""
    inside = MARGIN, MARGIN, sheet.width - MARGIN, sheet.height - MARGIN
    pixels = np.asarray(sheet.reduce(SIDE // side, inside))
    cells = pixels.reshape(-1, side, pixels.shape[1] // side, side, 3).swapaxes(1, 2)
    return cells.astype(np.float32, order="C")


def ground_of(sheet: Image.Image, is_number: NDArray[np.bool_]) -> Floats | None:
    """The one colour all around the numbers and between them, if there is one."""
    cells = cells_of(sheet, THUMB)[is_number][:100]
    if len(cells) < 3:
        return None
    rims = np.hstack([cells[:, 0], cells[:, -1], cells[:, :, 0], cells[:, :, -1]])
    ground = median(rims.reshape(-1, 3), axis=0)
    return ground if (abs(rims - ground) @ GREY < _FLAT / 2).mean() > 0.75 else None


def bare_cells(sheet: Image.Image, ground: Floats) -> NDArray[np.bool_]:
    inner = cells_of(sheet, THUMB)[:, :, 1:-1, 1:-1]
    is_bare: NDArray[np.bool_] = (abs(inner - ground) @ GREY).max(axis=(2, 3)) < _FLAT
    return is_bare


def smooth_cells(sheet: Image.Image) -> NDArray[np.bool_]:
    """Those in whose middles the colour changes about as evenly as in the plainest cells."""
    middles = cells_of(sheet, THUMB)[:, :, 2:-2, 2:-2]
    bends = [abs(np.diff(middles, 2, axis)).max(axis=(2, 3, 4)) for axis in (2, 3)]
    most = np.maximum(*bends)
    usual = np.sort(most[1:-1, 1:-1], axis=None)[most[1:-1, 1:-1].size // 6]
    is_smooth: NDArray[np.bool_] = most < min(_BEND, 3 * usual + _FLAT)
    return is_smooth


def distances(ones: Floats, others: Floats) -> Floats:
    """The root mean square difference between each of `ones` and each of `others`."""
    ones, others = (each.reshape(len(each), -1) - 128 for each in (ones, others))
    squares = (ones**2).sum(axis=1)[:, None] + (others**2).sum(axis=1) - 2 * ones @ others.T
    roots: Floats = np.sqrt(squares.clip(0) / ones.shape[1])
    return roots


def nearest(ones: Floats, others: Floats, rank: int = 0) -> Floats:
    """How far each of `ones` is from the most like it of `others`, or from the next by `rank`."""
    sample = others[:: 1 + len(others) // _MOST_COMPARED]
    rank = min(rank, len(sample) - 1)
    return np.partition(distances(ones, sample), rank, axis=1)[:, rank]


def oddness(cells: Floats) -> Floats:
    """For each of two or more cells, by how much a spot of it differs from the most like it."""
    colours, signs = cells.mean(axis=(1, 2)), cells @ GREY
    signs -= signs.mean(axis=(1, 2), keepdims=True)
    sample = np.arange(0, len(cells), 1 + len(cells) // _MOST_COMPARED)
    apart = distances(signs, signs[sample]) + distances(colours, colours[sample]) / 16
    apart[sample, np.arange(len(sample))] = np.inf
    twin = sample[apart.argmin(axis=1)]
    # Light may fall on one of them, or the game may light up the cell under the pointer.
    spreads = signs.std(axis=(1, 2), keepdims=True) + 1
    lit = signs[twin] * (spreads / spreads[twin]).clip(0.75, 1.33)
    tint = abs(colours - colours[twin]).max(axis=1) / 2
    odd: Floats = np.max([_excess(signs, lit), _excess(lit, signs), tint], axis=0)
    return odd


def _excess(ones: Floats, others: Floats) -> Floats:
    """How far three pixels of each of `ones` lie outside what its other has within a pixel."""
    end, inner = ones.shape[1] - 2, ones[:, 1:-1, 1:-1]
    near = np.array([others[:, y : y + end, x : x + end] for y in range(3) for x in range(3)])
    beyond = np.maximum(inner - near.max(axis=0), near.min(axis=0) - inner)
    return np.sort(beyond.reshape(len(ones), -1), axis=1)[:, -3]
