"""Take off a grid the outer lines that are like no cell within: a wall, a status bar or labels."""

from itertools import compress

import numpy as np
from PIL import Image

from mssolve.formats.pictures.likeness import THUMB, cells_of, inkiness, nearest
from mssolve.formats.pictures.network import Floats, median
from mssolve.formats.pictures.sighting import Sighting
from mssolve.formats.pictures.tiles import NO_CELL, SURE, WRITTEN_ZERO, plainly
from mssolve.model import COVERED

_LEAST_SIDE = 6  # cells
_SAME, _FAR = 6, 15  # levels


def trimmed(image: Image.Image, seen: Sighting) -> Sighting:
    rows, cols = seen.looks.shape[:2]
    if min(rows, cols) < _LEAST_SIDE:
        return seen
    rough, fine = cells_of(seen.sheet, THUMB // 2, ring=1), seen.thumbs[1:-1, 1:-1]
    is_foreign = [
        margin > -1  # a line that is cut is always strange
        and _is_foreign(
            np.rot90(np.rot90(rough, side), side, (2, 3))[:-1, 1:-1, 1:-1],  # less any frame
            np.rot90(fine, side)[0],
            np.rot90(seen.looks, side)[:2, 1:-1],
        )
        for side, margin in enumerate(seen.lattice.margins_in(image.size))
    ]
    looks = seen.ringed_looks.copy()
    for side in compress(range(4), is_foreign):
        np.rot90(looks, side)[1] = plainly(NO_CELL)
    top, right, bottom, left = is_foreign
    size = rows - top - bottom, cols - left - right
    return seen._replace(ringed_looks=looks).part(top, left, *size)


def _is_foreign(lines: Floats, signs: Floats, looks: Floats) -> bool:
    """Of the first of the `lines`, which has those `signs`. The `looks` are of the first two."""
    outer, second = lines[:2]
    inner = np.concatenate(lines[2:])[:: 1 + lines[..., 0, 0, 0].size // 300]
    apart = nearest(outer, np.concatenate([inner, second]))
    if median(apart) <= 4 + 2 * median(nearest(second, inner)):
        return False
    chances = np.exp(looks)
    # Labels all differ. So may the cells of a slanted photo, but some of those are blank.
    is_blank = (chances[0, :, [0, COVERED]].sum(axis=0) > SURE) & (inkiness(signs[1:-1]) < _SAME)
    if is_blank.sum() < 2 and (nearest(signs, signs, rank=1) > _SAME).mean() > 0.75:
        return True
    numbers = chances[..., 1:COVERED].sum(axis=-1).mean(axis=1)
    has_numbers = numbers[0] + chances[0, :, WRITTEN_ZERO].mean() > 0.3
    is_by_numbers = numbers[1] > 0.5
    pattern = median(outer.std(axis=(1, 2)).mean(axis=-1))
    is_new = apart.min() > (min(_FAR, pattern) if pattern > _SAME else _FAR)
    is_unlikely = chances[0, :, NO_CELL].mean() > 0.03 or (is_new and not is_by_numbers)  # zeros
    return bool(is_unlikely and not has_numbers)
