"""Tell flags and mines from plain covered cells, whatever signs or colours a game gives them.

What is drawn on more cells than the numbers allow mines is how covered cells look. Anything else
that repeats, and stands where mines may be, is a flag.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mssolve.formats.pictures.blanks import beside
from mssolve.formats.pictures.likeness import (
    ALIKE,
    Mask,
    contrasts_of,
    fills_of,
    kinds_of,
    nearest,
    signs_among,
)
from mssolve.formats.pictures.network import Floats, median
from mssolve.formats.pictures.tiles import MINE, NO_CELL, QUESTION, SURE, WRONG_FLAG
from mssolve.model import COVERED, FLAG
from mssolve.model.grid import Grid

_DENSEST = 0.35  # a game's share of mines
_LOUD = 20  # levels by which a flag's colour differs from a covered cell's, more than light does
_RED = 80


class Marks(NamedTuple):
    names: NDArray[np.intp]
    doubts: Mask
    are_known: bool  # every mark has a well-known sign, so the flags can be counted


class _Board(NamedTuple):
    grid: Grid
    numbers: NDArray[np.intp]  # COVERED where there is none
    is_fact: Mask  # a number that is sure, with all its neighbours in view
    chances: Floats

    def too_many(self, mines: Mask) -> int:
        """The numbers that count fewer mines than these."""
        return int((beside(self.grid, mines) > self.numbers)[self.is_fact].sum())

    def are_all(self, mines: Mask) -> bool:
        return bool((beside(self.grid, mines) >= self.numbers)[self.is_fact].all())

    def share_in_touch(self, cells: Mask) -> float:
        return float((beside(self.grid, self.numbers < COVERED) > 0)[cells].mean())

    def sign_of(self, kind: Mask) -> int | None:
        """If the network is sure of it."""
        usual = self.chances[kind, :NO_CELL].mean(axis=0)
        return int(usual.argmax()) if usual.max() > SURE else None

    def is_too_common(self, kind: Mask) -> bool:
        """To be flags, though a player may place a few wrongly."""
        count = int(kind.sum())
        if self.sign_of(kind) in (FLAG, WRONG_FLAG) or count < 3:
            return False
        if self.share_in_touch(kind) > 0.7:
            return self.too_many(kind) > count / 4
        return beside(self.grid, kind)[kind].mean() > 8 * _DENSEST or self.too_many(kind) > 0


def marks_among(
    grid: Grid,
    numbers: NDArray[np.intp],
    doubts: Mask,
    cut: Mask,
    chances: Floats,
    thumbs: Floats,
    noise: Floats,
) -> Marks:
    """Name the cells that are COVERED in `numbers`."""
    is_shut = numbers == COVERED
    board = _Board(grid, numbers, ~is_shut & ~doubts & ~cut, chances)
    middles = thumbs[:, 2:-2, 2:-2]
    is_marked = is_shut & ~_covered(board, is_shut, thumbs[:, 3:-3, 3:-3], noise[3:-3, 3:-3])
    kinds = [(kind, board.sign_of(kind)) for kind in signs_among(thumbs, is_marked)]
    has_flags = any(sign == FLAG for _, sign in kinds)
    shows_all = board.are_all(is_marked | (is_shut & doubts))

    names, unsure, are_known = numbers.copy(), np.zeros(grid.size, bool), True
    for kind, sign in kinds:
        names[kind] = sign if sign in (FLAG, MINE, WRONG_FLAG) else COVERED
    was_whole = board.are_all((names == FLAG) | (is_shut & doubts))
    is_over = COVERED not in names or _is_loss(names, doubts, middles, shows_all)
    for kind, sign in kinds:
        if sign in ((FLAG, MINE, WRONG_FLAG) if is_over else (FLAG,)) or (
            sign in (QUESTION, COVERED) and has_flags
        ):
            continue
        if sign == COVERED and kind.sum() == 1 and _is_lit(board, kind, middles):
            continue
        are_known = False
        is_flags = not has_flags and board.share_in_touch(kind) == 1
        if (
            kind.sum() > 1
            and not board.too_many(kind)
            and (is_flags or (shows_all and not was_whole))
        ):
            names[kind] = FLAG
        elif sign != QUESTION:
            unsure |= kind
    unsure |= _like_numbers(middles, names == FLAG, (numbers > 0) & ~is_shut)
    return Marks(names, unsure, are_known)


def _like_numbers(middles: Floats, is_flag: Mask, is_number: Mask) -> Mask:
    """The flags that are all but copies of a number."""
    is_like = np.zeros_like(is_flag)
    if is_flag.any() and is_number.any():
        flags = middles[is_flag]
        is_like[is_flag] = nearest(flags, middles[is_number]) < contrasts_of(flags) / 2.6
    return is_like


def _covered(board: _Board, is_shut: Mask, middles: Floats, noise: Floats) -> Mask:
    """The cells that bear no mark."""
    fills = fills_of(middles)
    kinds = kinds_of(middles / noise, is_shut, np.full(len(fills), ALIKE, np.float32))
    plain = [kind for kind in kinds if board.is_too_common(kind)]
    blank = [kind for kind in kinds if board.chances[kind, COVERED].mean() > 0.5]
    if blank and not plain:  # late in a game. A flag's colour is the louder
        ground = median(fills[is_shut if is_shut.all() else ~is_shut], axis=0)
        loudness = np.ptp(fills, axis=1) + abs(fills - ground).max(axis=1)
        plain = [min(blank, key=lambda kind: (not board.too_many(kind), loudness[kind].mean()))]
    if not plain:
        return np.zeros_like(is_shut)
    is_plain = np.any(plain, axis=0)
    inks, flags = contrasts_of(middles), board.chances[:, FLAG]
    has_more = (flags > 0.2 + 2 * median(flags[is_plain])) & (inks > 1)  # not for its outline alone
    has_more |= inks > 2 * median(inks[is_plain]) + 6
    is_plain &= ~has_more
    patterns = middles - fills[:, None, None]
    is_like = nearest(patterns / noise, patterns[is_plain] / noise) < 2 * ALIKE
    is_like |= nearest(patterns, patterns[is_plain]) < (0.6 * median(inks[is_plain])).clip(6)
    # Light and the pointer change a tile's brightness far more than its hue.
    colours = fills - 0.7 * fills.mean(axis=1, keepdims=True)
    is_like &= nearest(colours, colours[is_plain]) < _LOUD
    for kind in kinds:  # a small sign on a loud tile changes little but its colours
        if kind.sum() > 1 and board.share_in_touch(kind) == 1 and not board.too_many(kind):
            hues = middles - middles.mean(axis=-1, keepdims=True)
            has_more |= kind & (nearest(hues[kind], hues[is_plain]).min() > _LOUD / 2)
    found: Mask = is_shut & is_like & ~has_more
    return found


def _is_lit(board: _Board, cell: Mask, middles: Floats) -> bool:
    """Whether the pointer explains its colour, as no number counts it or it looks pressed."""
    if not board.share_in_touch(cell):
        return True
    corners = middles[:, 0, 0]
    return bool(nearest(corners[cell], corners[board.numbers < COVERED]).item() < ALIKE)


def _is_loss(names: NDArray[np.intp], doubts: Mask, middles: Floats, shows_all: bool) -> bool:
    """One odd cell does not lose a game, and nor do flags that look like mines."""
    is_mine, is_crossed = ((names == sign) & ~doubts for sign in (MINE, WRONG_FLAG))
    if (is_mine | is_crossed).sum() < 2:
        return False
    corners = median(middles[is_mine][:, [0, 0, -1, -1], [0, -1, 0, -1]], axis=1)
    has_exploded = (corners[:, 0] - corners[:, 1:].max(axis=1) > _RED).any()
    return bool(has_exploded or is_crossed.any() or shows_all)
