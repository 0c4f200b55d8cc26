"""Find the cells that a pointer, a tooltip or a mark may lie over.

A skin draws one thing one way, so a clear cell has a twin in the picture. One that has none must
be very plain to the network, which knows what pointers and marks look like.
"""

from itertools import product

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from mssolve.formats.pictures.blanks import beside
from mssolve.formats.pictures.likeness import GREY, Mask, oddness
from mssolve.formats.pictures.network import Floats, median
from mssolve.formats.pictures.tiles import MINE, SIDE
from mssolve.model import COVERED
from mssolve.model.grid import Grid

_RIM = 3  # pixels, which differ with a cell's neighbours
_STRONG = 40  # levels: more than light, zoom or compression change a spot by
_FEW = 3  # cells with one sign, which may all be unlike


def hidden_cells(grid: Grid, cells: Floats, names: NDArray[np.intp], is_plain: Mask) -> Mask:
    """`names` has COVERED for every blank. A cell `is_plain` if the network has no doubt."""
    whole, cells = cells, cells[:, _RIM:-_RIM, _RIM:-_RIM]
    grounds = median(cells[:, :, [0, 1, -2, -1]].reshape(grid.size, -1, 3), axis=1)
    is_odd, is_rare = np.zeros((2, grid.size), bool)
    for name in set(names.tolist()):
        alike = names == name
        is_odd[alike] = _has_no_twin(whole[alike], is_plain[alike])
        if name < COVERED:  # twins that are unlike most of their number are something else
            tints = abs(grounds[alike] - median(grounds[alike], axis=0)).max(axis=1)
            is_odd[alike] |= tints > 3 * _STRONG
        if is_odd[alike].sum() == 1 < alike.sum():
            inks = cells[alike] - grounds[alike, None, None]
            is_odd[alike] &= not _is_recoloured(inks, int(is_odd[alike].argmax()))
        is_rare[alike] = name == MINE or (name != COVERED and alike.sum() <= _FEW)
    # What lies over one cell often reaches the next.
    is_hidden: Mask = is_odd & ~(is_rare & is_plain)
    return is_hidden | (is_odd & (beside(grid, is_hidden) > 0))


def _has_no_twin(whole: Floats, is_plain: Mask) -> Mask:
    if len(whole) == 1:
        return np.ones(1, bool)
    views = sliding_window_view(whole, (SIDE - 2 * _RIM,) * 2, (1, 2)).transpose(0, 1, 2, 4, 5, 3)
    cells = views[:, _RIM, _RIM].copy()
    # Most cells are all but copies of the one before, which is far quicker to see.
    steps = abs(np.diff(cells.reshape(len(cells), -1), axis=0)).max(axis=1) > _STRONG
    is_odd: Mask = np.append(steps, True) & np.append(True, steps)
    # A toolkit gives its spare pixels to the first cells, which so lie off the lattice.
    for down, across in product((0, -2, 2), repeat=2):
        chosen = np.flatnonzero(is_odd & is_plain if down or across else is_odd)
        if chosen.size:
            moved = cells.copy()
            moved[chosen] = views[chosen, _RIM + down, _RIM + across]
            is_odd[chosen] = oddness(moved, chosen) > _STRONG
    return is_odd


def under_a_window(grid: Grid, is_blank: Mask, thumbs: Floats) -> Mask:
    """Of blanks of one kind, those in a flat colour that the ones with outlines do not have."""
    pixels = thumbs.reshape(len(thumbs), -1, 3)
    is_flat: Mask = is_blank & (np.ptp(pixels @ GREY, axis=1) < _STRONG / 10)
    if not is_flat.any():
        return is_flat
    fills = median(pixels, axis=1)
    apart = abs(fills - median(fills[is_flat], axis=0)).max(axis=1)
    is_outlined = is_blank & ~is_flat
    is_strange = (apart[is_outlined] > _STRONG / 2).sum() > max(2, is_outlined.sum() * 0.7)
    is_under: Mask = is_blank & (apart < _STRONG / 4) & is_strange
    shades = np.add(*np.divmod(np.flatnonzero(is_under), grid.cols)) % 2
    is_checkerboard = len(shades) > _FEW and np.ptp(shades) == 0
    return is_under & (not is_checkerboard)


def _is_recoloured(inks: Floats, odd: int) -> bool:
    """Whether it has the very shape of another's sign, as under a cursor that changes colours."""
    if abs(inks[odd]).mean(axis=-1).max() < _STRONG / 2:
        return False
    strengths = abs(inks) @ np.full((3, 1), 1 / 3, np.float32)
    most = strengths.max(axis=(1, 2), keepdims=True)
    shapes = (strengths * (128 / most.clip(1))).repeat(3, axis=-1)
    return bool(oddness(shapes, np.array([odd])).item() < _STRONG / 2)
