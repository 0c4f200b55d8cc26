"""Which cells have numbers, and which numbers. A skin draws each digit in one way."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from mssolve.formats.pictures.blanks import beside, needing
from mssolve.formats.pictures.covers import hidden_cells
from mssolve.formats.pictures.likeness import Mask, fills_of, nearest, signs_among
from mssolve.formats.pictures.network import Floats, median
from mssolve.formats.pictures.tiles import (
    HIDDEN,
    MINE,
    NO_CELL,
    SIDE,
    SURE,
    WRITTEN_ZERO,
    WRONG_FLAG,
)
from mssolve.model import COVERED, FLAG
from mssolve.model.grid import Grid

_VOUCHED = 0.96
_SAME = 3  # levels
_LEAST_LIKENESS = 0.7  # as a correlation


class Numbers(NamedTuple):
    """For each cell."""

    numbers: NDArray[np.intp]  # COVERED if it shows none, and so for a blank zero too
    signs: NDArray[np.intp]  # the same, but for a flag or other sign that is plain
    doubts: Mask
    hidden: Mask  # something may lie over it
    chances: Floats  # of each look, in the light of the whole board


def numbers_of(grid: Grid, looks: Floats, pixels: Floats, thumbs: Floats, cut: Mask) -> Numbers:
    chances = _chances(grid, looks, thumbs, cut)
    none = chances[:, COVERED:WRITTEN_ZERO].sum(axis=1)
    values = np.column_stack([chances[:, WRITTEN_ZERO], chances[:, 1:COVERED], none])
    numbers, sureness = values.argmax(axis=1), values.max(axis=1)
    is_vouched = _has_sure_twin(numbers, sureness, thumbs)
    sureness[is_vouched | (_is_copy(numbers, sureness, thumbs) & ~cut)] = _VOUCHED
    doubts = (sureness < SURE) | _unlike_namesakes(numbers, pixels)
    for number in set(numbers[doubts].tolist()):  # one that is often in doubt may never be right
        alike = numbers == number
        doubts[alike] |= doubts[alike].sum() > max(2, alike.sum() / 3)

    best, most = chances[:, :WRITTEN_ZERO].argmax(axis=1), chances.max(axis=1)
    has_sign = (best > COVERED) & (most > SURE)
    signs = np.where(has_sign, best, numbers)
    is_plain = (np.where(has_sign, most, sureness) > 0.95) & (chances[:, HIDDEN] < 0.01)
    is_plain |= np.isin(signs, (MINE, WRONG_FLAG))  # which need a whole lost game to be believed
    hidden = hidden_cells(grid, pixels, signs, is_plain)
    return Numbers(numbers, signs, doubts | hidden, hidden, chances)


def _chances(grid: Grid, looks: Floats, thumbs: Floats, cut: Mask) -> Floats:
    """The chance of each look in the light of the whole board, with every blank as COVERED."""
    looks, names = looks.copy(), looks[:, :NO_CELL].argmax(axis=1)
    numbers = np.where((names > 0) & (names < COVERED), names, COVERED)
    for kind in signs_among(thumbs, (numbers == COVERED) & (looks[:, WRITTEN_ZERO] > -4)):
        is_needed = needing(grid, kind, np.where(cut, COVERED, numbers)) > 1
        if is_needed or np.exp(looks[kind, WRITTEN_ZERO]).mean() < 0.6:
            # A letter o, perhaps. The numbers will tell, as for any blank.
            looks[kind, COVERED] = np.logaddexp(looks[kind, COVERED], looks[kind, WRITTEN_ZERO])
            looks[kind, WRITTEN_ZERO], names[kind] = -99, COVERED
    for kind in signs_among(thumbs, (numbers == COVERED) & (looks[:, NO_CELL] > -2.5)):
        if kind.sum() > 1 and _may_be_mines(grid, kind, numbers):
            # A sign that the network does not know, but it repeats where mines may be.
            looks[kind, FLAG] = np.logaddexp(looks[kind, FLAG], looks[kind, NO_CELL] - np.log(2))
            looks[kind, MINE] = np.logaddexp(looks[kind, MINE], looks[kind, NO_CELL] - np.log(2))
            looks[kind, NO_CELL] = -99
    for blank in (0, COVERED):
        # Whatever most blanks of a kind faintly suggest is the skin's doing.
        if len(alike := np.flatnonzero(names == blank)) > 4:
            usual = np.sort(looks[alike] - looks[alike, blank, None], axis=0)[len(alike) // 2]
            usual[[0, *range(COVERED, WRITTEN_ZERO)]] = -99
            looks[alike] -= (usual + 6).clip(0, 6)
    for sign in (*range(1, COVERED), WRITTEN_ZERO):  # text outside a board is not so repetitive
        if len(alike := np.flatnonzero(names == sign)) > 4:
            looks[alike, NO_CELL] -= (median(looks[alike, NO_CELL]) + 5).clip(0, 4)
    if len(numbered := np.flatnonzero((names > 0) & (names < COVERED))) > 4:
        looks[:, HIDDEN] -= (np.sort(looks[numbered, HIDDEN])[len(numbered) * 2 // 3] + 6).clip(
            0, 7
        )
    chances: Floats = np.exp(looks)
    chances[:, COVERED] += chances[:, 0]
    chances[:, 0] = 0
    chances /= chances.sum(axis=1, keepdims=True)
    return chances


def _may_be_mines(grid: Grid, chosen: Mask, numbers: NDArray[np.intp]) -> bool:
    """Whether each touches a number, and no number has too many of them."""
    is_in_touch = beside(grid, numbers < COVERED)[chosen].all()
    return bool(is_in_touch and (beside(grid, chosen) <= numbers).all())


def _has_sure_twin(names: NDArray[np.intp], sureness: Floats, thumbs: Floats) -> Mask:
    """The cells that fall a little short, and look just like a sure one and like nothing else."""
    has_twin, middles = np.zeros(len(names), bool), thumbs[:, 2:-2, 2:-2]
    is_short = (sureness > 0.5) & (sureness < SURE)
    for name in set(names[is_short].tolist()):
        alike = names == name
        short, sure = alike & is_short, alike & (sureness >= SURE)
        if sure.sum() >= alike.sum() / 2 and not alike.all():
            twin, other = (nearest(middles[short], middles[each]) for each in (sure, ~alike))
            has_twin[short] = twin < other / 2
    return has_twin


def _is_copy(names: NDArray[np.intp], sureness: Floats, thumbs: Floats) -> Mask:
    """The cells that have the very pixels of several sure ones, and so only other neighbours."""
    is_copy = np.zeros(len(names), bool)
    for name in set(names[sureness < SURE].tolist()):
        short, sure = ((names == name) & each for each in (sureness < SURE, sureness >= SURE))
        if sure.sum() > 2:
            is_copy[short] = nearest(thumbs[short], thumbs[sure], rank=2) < _SAME
    return is_copy


def _unlike_namesakes(names: NDArray[np.intp], cells: Floats) -> Mask:
    """A skin has one look for each digit. Where a digit has two, one of them is another digit."""

    def inks(middles: Floats) -> Floats:
        flat = (middles - fills_of(middles)[:, None, None]).reshape(len(middles), -1)
        units: Floats = flat / (np.linalg.norm(flat, axis=1, keepdims=True) + 1e-3)
        return units

    is_unlike = np.zeros(len(names), bool)
    for digit in set(names[names < COVERED].tolist()):
        alike = cells[names == digit]
        own = inks(alike[:, 4:-4, 4:-4])
        typical = alike[(own @ own.sum(axis=0)).argmax(), 2:-2, 2:-2]
        shifted = sliding_window_view(typical, (SIDE - 8, SIDE - 8, 3))
        likeness = own @ inks(shifted.reshape(-1, *shifted.shape[3:])).T
        is_unlike[names == digit] = abs(likeness).max(axis=1) < _LEAST_LIKENESS
    return is_unlike
