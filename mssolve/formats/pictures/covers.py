"""Find the cells that a pointer, a tooltip or a mark may lie over.

A skin draws one thing one way, so a clear cell has a twin in the picture. One that is alone of its
kind must be drawn as such signs are.
"""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mssolve.formats.pictures.blanks import beside
from mssolve.formats.pictures.likeness import GREY, cells_of, oddness
from mssolve.formats.pictures.network import Floats, median
from mssolve.formats.pictures.tiles import LOOKS, MINE, SIDE, WRONG_FLAG
from mssolve.model import COVERED, FLAG
from mssolve.model.grid import Grid

_RIM = 3  # pixels, which differ with a cell's neighbours
_STRONG = 40  # levels: more than light, zoom or compression change a spot by
SURE, _SURE_ALONE = 0.9, 0.99
_EXPLODED = len(LOOKS)  # a mine on red


def hidden_cells(
    grid: Grid, sheet: Image.Image, names: NDArray[np.intp], chances: Floats
) -> NDArray[np.bool_]:
    """`names` has COVERED for every blank, and `chances` says how likely each name is."""
    wholes = cells_of(sheet)[1:-1, 1:-1].reshape(grid.size, SIDE, SIDE, 3)
    cells = wholes[:, _RIM:-_RIM, _RIM:-_RIM]
    grounds = median(cells[:, :, [0, 1, -2, -1]].reshape(grid.size, -1, 3), axis=1)
    is_red = grounds[:, 0] - grounds[:, 1:].max(axis=1) > 2 * _STRONG
    kinds = np.where((names == MINE) & is_red, _EXPLODED, names)

    is_odd, is_alone = np.zeros((2, grid.size), bool)
    for kind in set(kinds.tolist()):
        alike = kinds == kind
        if alike.sum() > 1:
            is_odd[alike] = oddness(cells[alike]) > _STRONG
        if kind < COVERED:  # twins that are unlike most of their number are something else
            tints = abs(grounds[alike] - median(grounds[alike], axis=0)).max(axis=1)
            is_odd[alike] |= tints > 3 * _STRONG
        if is_odd[alike].sum() == 1:
            is_odd[alike] &= ~_is_recoloured(cells[alike] - grounds[alike, None, None])
        is_alone[alike] = alike.sum() == 1
    inks = cells - grounds[:, None, None]
    digits = np.flatnonzero((names < COVERED) & ~is_odd & ~is_alone)[:15]
    is_crowded = beside(grid, is_odd) > 0  # what lies over one cell often reaches the next
    for index in np.flatnonzero(is_alone):
        if names[index] < COVERED:
            # A fat digit hides its own ground, so its corner and the others' are tried too.
            papers = [grounds[index], cells[index, 0, 0], *grounds[digits[:3]]]
            is_clean = any(_is_digit(cells[index] - paper, inks[digits]) for paper in papers)
        else:
            is_clean = names[index] in (MINE, WRONG_FLAG) or _is_flag(cells[index], grounds[index])
            is_clean |= names[index] == FLAG and _is_plain_sign(inks[index])
            is_clean &= names[index] != FLAG or not _spills(wholes[index])
        is_odd[index] = is_crowded[index] or chances[index] < _SURE_ALONE or not is_clean
    if COVERED in names and not _is_loss(grid, kinds, is_odd | (chances < SURE)):
        is_odd |= np.isin(names, (MINE, WRONG_FLAG))
    return is_odd


def under_a_window(is_blank: NDArray[np.bool_], thumbs: Floats) -> NDArray[np.bool_]:
    """Of blanks of one kind, those in a flat colour that the ones with outlines do not have."""
    pixels = thumbs.reshape(len(thumbs), -1, 3)
    is_flat: NDArray[np.bool_] = is_blank & (np.ptp(pixels @ GREY, axis=1) < _STRONG / 10)
    if not is_flat.any():
        return is_flat
    fills = median(pixels, axis=1)
    apart = abs(fills - median(fills[is_flat], axis=0)).max(axis=1)
    is_outlined = is_blank & ~is_flat
    is_strange = (apart[is_outlined] > _STRONG / 2).sum() > max(2, is_outlined.sum() / 4)
    is_under: NDArray[np.bool_] = is_blank & (apart < _STRONG / 4) & is_strange
    return is_under


def _is_recoloured(inks: Floats) -> NDArray[np.bool_]:
    """Those with the very shape of another's sign, as under a cursor that changes the colours."""
    strengths = abs(inks).mean(axis=-1, keepdims=True)
    most = strengths.max(axis=(1, 2), keepdims=True)
    shapes = (strengths * (128 / most.clip(1))).repeat(3, axis=-1)
    has_sign: NDArray[np.bool_] = most.ravel() > _STRONG / 2
    return has_sign & (oddness(shapes) < _STRONG / 2)


def _is_loss(grid: Grid, kinds: NDArray[np.intp], is_odd: NDArray[np.bool_]) -> bool:
    """One odd cell does not lose a game, and nor do flags that look like mines."""
    is_shown = np.isin(kinds, (MINE, _EXPLODED, WRONG_FLAG)) & ~is_odd
    if is_shown.sum() < 2:
        return False
    if np.isin(kinds[~is_odd], (_EXPLODED, WRONG_FLAG)).any():
        return True
    # Then it must show every mine that the numbers count.
    least, most = beside(grid, is_shown), beside(grid, is_shown | is_odd | (kinds == FLAG))
    return bool(((least <= kinds) & (kinds <= most))[(kinds < COVERED) & ~is_odd].all())


def _is_digit(ink: Floats, others: Floats) -> bool:
    """Whether it is in one colour and in the middle, and as tall as the `others`."""
    place, stray = _measures(ink)
    if not len(others):
        return stray < _STRONG and abs(place[2]) < 2
    places, strays = zip(*map(_measures, others), strict=True)
    is_in_place = abs(place - median(places, axis=0)).max() <= 2
    return bool(is_in_place and stray < median(strays) + _STRONG)


def _is_plain_sign(ink: Floats) -> bool:
    """Whether it is in one colour and right in the middle, as a pointer seldom is."""
    (top, bottom, middle), stray = _measures(ink)
    is_centred = max(abs(top + bottom + 1 - len(ink)) / 2, abs(middle)) <= 1.5
    return bool(is_centred and stray < _STRONG / 2)


def _measures(ink: Floats) -> tuple[NDArray[np.float64], float]:
    """A sign's top, bottom and middle, and how far some of it strays from its main colour."""
    strengths = np.linalg.norm(ink, axis=-1)
    is_inked = strengths >= strengths.max() / 2
    rows, cols = np.nonzero(is_inked)
    main = ink[is_inked].mean(axis=0)
    shares = (ink @ main / (main @ main + 1)).clip(0)
    strays = abs(ink - shares[..., None] * main)[1:-1, 1:-1] @ GREY
    middle = (cols.min() + cols.max() + 1 - len(ink)) / 2
    return np.array([rows.min(), rows.max(), middle]), float(np.sort(strays, axis=None)[-3])


def _spills(cell: Floats) -> bool:
    """Whether its strongest colour crosses its border, as a mark does and no flag."""
    inner = cell[_RIM:-_RIM, _RIM:-_RIM].reshape(-1, 3)
    colour = inner[np.ptp(inner - median(inner, axis=0), axis=1).argmax()]
    border = np.concatenate([cell[0], cell[-1], cell[:, 0], cell[:, -1]])
    crossing = np.count_nonzero(abs(border - colour).max(axis=1) < 1.5 * _STRONG)
    return bool(np.ptp(colour) > 2 * _STRONG and 0 < crossing < SIDE)


def _is_flag(cell: Floats, ground: Floats) -> bool:
    """A flag has a colour. A pointer has none, and is both lighter and darker than its ground."""
    hues, hue = (each - each.mean(axis=-1, keepdims=True) for each in (cell, ground))
    own_hues = hues - (hues @ hue / (hue @ hue + 1)).clip(0, 1)[..., None] * hue
    ink = cell - ground
    lighter, darker = (ink.min(axis=-1) > _STRONG).sum(), (ink.max(axis=-1) < -_STRONG).sum()
    has_colour = (np.ptp(own_hues, axis=-1) > 2 * _STRONG).sum() > 8
    return bool(has_colour and min(lighter, darker) < 3)
