"""See through a game's own cursor, which recolours one cell or puts brackets round it."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from mssolve.formats.pictures.closeups import DIGITS, usual_box
from mssolve.formats.pictures.likeness import THUMB, cells_of, nearest
from mssolve.formats.pictures.network import Floats, median
from mssolve.formats.pictures.sighting import Sighting
from mssolve.formats.pictures.tiles import MARGIN, MINE, SIDE, SURE

_ODD, _INKED = 12, 25  # levels
_SUSPECTS = 4
_SAME_SHAPE = 0.94  # as a correlation


def without_cursor(seen: Sighting) -> tuple[Sighting, bool]:
    """If one odd cell has the very sign of common ones, it is redrawn as one of them.

    The second result says that it has no digit, so that this might be how a lone flag looks.
    """
    chances = np.exp(seen.looks).reshape(seen.lattice.rows * seen.lattice.cols, -1)
    names, is_sure = chances.argmax(axis=1), chances.max(axis=1) > SURE
    thumbs = seen.thumbs[1:-1, 1:-1].reshape(len(names), THUMB, THUMB, 3)
    rough = (thumbs[:, ::2, ::2] + thumbs[:, 1::2, 1::2]) * np.float32(0.5)
    apart = nearest(rough, rough, rank=1)
    suspects = [cell for cell in np.argsort(-apart)[:_SUSPECTS] if apart[cell] > _ODD]
    is_digit, common = is_sure & np.isin(names, DIGITS), np.flatnonzero(apart < _ODD)
    if not (suspects and is_digit.any() and common.size):
        return seen, False
    cells = cells_of(seen.sheet, ring=1).reshape(len(names), SIDE, SIDE, 3)
    left, top, right, bottom = (round(SIDE * side) for side in usual_box(cells[is_digit][:60]))
    middles = cells[:, max(top - 2, 2) : min(bottom + 2, SIDE - 2), max(left - 1, 0) : right + 1]
    if min(middles.shape[1:3]) < 5:
        return seen, False
    shapes = _units(_inks(middles[common])[:, 1:-1, 1:-1])
    for cell, ink in zip(suspects, _inks(middles[suspects]), strict=True):
        shifted = sliding_window_view(ink, np.subtract(ink.shape, 2).tolist())
        likeness = (_units(np.concatenate(shifted)) @ shapes.T).max(axis=0)
        twin = common[likeness.argmax()]
        is_other_digit = is_digit[cell] and names[cell] != names[twin]
        is_same = likeness.max() > _SAME_SHAPE and ink.max() > _INKED and not is_other_digit
        # A sign in another ink may be a flag, and a mine on another ground is the fatal one.
        is_marked = (abs(thumbs[cell] - thumbs[twin]).max(axis=-1) > _INKED).mean() > 0.15
        if is_same and is_marked and names[twin] != MINE:
            return _redrawn(seen, cell, twin), not is_digit[twin]
    return seen, False


def _inks(middles: Floats) -> Floats:
    grounds = median(np.hstack([middles[:, 0], middles[:, -1]]), axis=1)
    inks: Floats = abs(middles - grounds[:, None, None]) @ np.full(3, 1 / 3, np.float32)
    return inks


def _units(inks: Floats) -> Floats:
    flat = (inks - inks.mean(axis=(1, 2), keepdims=True)).reshape(len(inks), -1)
    units: Floats = flat / (np.linalg.norm(flat, axis=1, keepdims=True) + 1)
    return units


def _redrawn(seen: Sighting, cell: int, twin: int) -> Sighting:
    sheet, looks = seen.sheet.copy(), seen.ringed_looks.copy()
    to, source = (np.add(divmod(each, seen.lattice.cols), 1) for each in (cell, twin))
    looks[*to] = looks[*source]
    (y, x), (top, left) = ((MARGIN + SIDE * place).tolist() for place in (to, source))
    sheet.paste(sheet.crop((left, top, left + SIDE, top + SIDE)), (x, y))
    return seen._replace(sheet=sheet, thumbs=cells_of(sheet, THUMB), ringed_looks=looks)
