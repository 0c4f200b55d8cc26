"""Compare the cells of one picture with each other, since a skin draws one thing one way."""

import numpy as np
from PIL import Image

from mssolve.screenshot.network import Floats
from mssolve.screenshot.tiles import MARGIN, SIDE

THUMB = SIDE // 2
_MOST_COMPARED = 600


def thumbnails(sheet: Image.Image) -> Floats:
    """The colours of each cell of a sheet, as (rows, cols, THUMB, THUMB, 3)."""
    cells = sheet.reduce(2, (MARGIN, MARGIN, sheet.width - MARGIN, sheet.height - MARGIN))
    pixels = np.asarray(cells, np.float32)
    return pixels.reshape(-1, THUMB, cells.width // THUMB, THUMB, 3).swapaxes(1, 2)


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
