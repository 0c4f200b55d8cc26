"""Name each cell of a grid, and say which names are in doubt."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mssolve.formats.pictures.blanks import Odds, beside, covered_odds
from mssolve.formats.pictures.covers import under_a_window
from mssolve.formats.pictures.likeness import GREY, Mask, cells_of, inkiness, noise_of
from mssolve.formats.pictures.marks import marks_among
from mssolve.formats.pictures.network import Floats, median
from mssolve.formats.pictures.numbers import Numbers, numbers_of
from mssolve.formats.pictures.sighting import Sighting
from mssolve.formats.pictures.tiles import (
    HIDDEN,
    NO_CELL,
    QUESTION,
    SIDE,
    SURE,
    VALUES,
    WRITTEN_ZERO,
)
from mssolve.model import COVERED, FLAG
from mssolve.model.grid import Grid, grid_of

_PLAINLY_OPEN, _PLAIN_TILE, _NEEDED = -4, 3, 10  # log odds
_FEW = 8  # cells
_FAINT = 8  # levels


class Names(NamedTuple):
    looks: NDArray[np.intp]  # of each cell, row by row
    doubts: Mask
    are_flags_sure: bool  # so that they can be counted
    may_be_paper: bool  # it has no flag, and no blank is a zero
    may_be_table: bool


def name_cells(seen: Sighting, cut: Mask) -> Names:
    """First the numbers, then the zeros, then the flags. `cut` cells may have unseen neighbours."""
    grid = grid_of(seen.lattice.rows, seen.lattice.cols)
    looks = seen.looks.reshape(grid.size, -1)
    pixels = cells_of(seen.sheet, ring=1).reshape(grid.size, SIDE, SIDE, 3)
    thumbs = np.concatenate(seen.thumbs[1:-1, 1:-1])
    read = numbers_of(grid, looks, pixels, thumbs, cut)
    names, is_inked = _names(grid, read, looks, thumbs, cut)
    if is_inked.any():  # a number that passed for a blank may have joined zeros to covered cells
        other, _ = _names(grid, read._replace(doubts=read.doubts | is_inked), looks, thumbs, cut)
        names = names._replace(doubts=names.doubts | ((other.looks == 0) != (names.looks == 0)))
    return names._replace(may_be_table=names.may_be_table and seen.ground is None)


def _names(
    grid: Grid, read: Numbers, looks: Floats, thumbs: Floats, cut: Mask
) -> tuple[Names, Mask]:
    """And the blanks that turn out to have a faint sign."""
    is_blank = np.isin(read.signs, (COVERED, QUESTION)) & ~read.doubts
    in_sight = np.where((read.numbers == COVERED) & ~is_blank, FLAG, read.numbers)
    hunches = np.logaddexp.reduce(looks[:, COVERED:WRITTEN_ZERO], axis=1)
    hunches -= np.logaddexp(looks[:, 0], looks[:, WRITTEN_ZERO] - 4)
    noise = noise_of(thumbs, is_blank.reshape(grid.rows, -1))
    odds = covered_odds(grid, in_sight, read.doubts | cut, hunches, thumbs, noise)
    odds = _given_the_numbers(odds, read, is_blank, cut)
    is_zero = is_blank & (odds.shared < 0)
    doubts = read.doubts | _misfits(grid, odds, is_blank, is_clear=not read.doubts.any())

    numbers = np.where(is_zero, 0, read.numbers)
    names, is_strange, are_known = marks_among(
        grid, numbers, doubts, cut, read.chances, thumbs, noise
    )
    may_be_flag = read.chances[:, [FLAG, NO_CELL, HIDDEN]].sum(axis=1) > 1 - SURE
    uncounted = read.hidden | is_strange | (doubts & may_be_flag)
    is_inked = np.zeros_like(is_blank)
    for kind in (is_zero, is_blank & (names == COVERED)):
        is_inked |= _inked(kind, thumbs)
        uncounted |= (is_under := under_a_window(grid, kind, thumbs))
        # A window may have joined zeros to covered cells.
        doubts |= is_inked | (kind & (beside(grid, is_under) > 0))
    # Beside a zero, a few flags are the player's slips. More are something else.
    is_flag = VALUES[names] == FLAG
    if np.count_nonzero(beside(grid, names == 0)[is_flag]) > 2:
        uncounted |= is_flag

    # Print with few numbers is more likely a table, and so are blanks that are not plainly tiles.
    is_sparse = odds.is_print and np.count_nonzero(names < COVERED) < grid.size / 6
    is_blank_paper = (names == COVERED).all() and median(odds.own) < _PLAIN_TILE
    is_blank_paper = is_blank_paper and not _is_raised(median(thumbs, axis=0) @ GREY)
    is_table = (is_sparse and 0 not in names) or is_blank_paper
    return Names(
        names,
        doubts | uncounted,
        are_flags_sure=are_known and not uncounted.any(),
        may_be_paper=not (is_flag | is_zero).any(),
        may_be_table=bool(is_table),
    ), is_inked


def _is_raised(tile: Floats) -> bool:
    """Whether it has a light side and a dark one, where a table's cell has only lines."""
    least, most = sorted(abs(np.array([tile.min(), tile.max()]) - median(tile)))
    return bool(least > max(_FAINT, most / 6))


def _given_the_numbers(odds: Odds, read: Numbers, is_blank: Mask, cut: Mask) -> Odds:
    """No blank is a zero where zeros are written, or where there is no number at all."""
    own, shared, is_print = odds
    is_number, is_nought = read.numbers < COVERED, read.numbers == 0
    looks_open = is_blank & (own < _PLAINLY_OPEN)
    if (written := np.count_nonzero(is_nought & ~read.doubts)) > 1:
        looks_open &= looks_open.sum() < is_blank.sum() / 3
    if written > 1 or not (is_number & ~read.hidden).any():
        return Odds(np.where(looks_open, own, own.clip(1)), shared.clip(1), is_print)
    # None is sure to be one if zeros may be written, or if no number shows how open cells look.
    if written or is_nought.sum() > 1 or not (is_number & ~read.doubts & ~cut).any():
        return Odds(own, shared.clip(0), is_print)
    return odds


def _misfits(grid: Grid, odds: Odds, is_blank: Mask, *, is_clear: bool) -> Mask:
    """The blanks that may be of either kind. A picture `is_clear` if nothing else is in doubt."""
    own, shared, _ = odds
    is_misfit = is_blank & (own * np.sign(shared) < -2)
    if is_clear:  # or else something may hide the numbers between two groups
        is_misfit &= ~_may_look_open(grid, is_blank, is_misfit, own, shared)
    if is_misfit.sum() > max(2, is_blank.sum() / 3):  # so a blank that half fits may be wrong too
        is_misfit |= is_blank & (own * shared < 0)
    least = 4 if np.count_nonzero(is_blank & (abs(shared) < 1)) > _FEW else 1
    found: Mask = is_misfit | (is_blank & (abs(shared) < least))
    return found


def _may_look_open(
    grid: Grid,
    is_blank: Mask,
    is_misfit: Mask,
    own: Floats,
    shared: Floats,
) -> Mask:
    """The blanks that are covered, however they look."""
    # The pointer may light one. Were it a zero, it would have opened its neighbours.
    is_covered: Mask = (shared > 0) & (beside(grid, is_blank & (own > 0)) > 0)
    is_covered &= is_misfit.sum() == 1
    is_needed, is_zero = is_blank & (shared > _NEEDED), is_blank & (shared < -1)
    if is_needed.any() and is_zero.any():  # then the picture shows how far apart the two kinds are
        covered, zero = median(own[is_needed]), median(own[is_zero])
        is_covered |= is_needed & (own > max((covered + zero) / 2, zero + 4))
    return is_covered


def _inked(is_blank: Mask, thumbs: Floats) -> Mask:
    """The blanks with more in their middles than the plainer ones, as a faint sign has."""
    spreads = inkiness(thumbs)
    plain = np.sort(spreads[is_blank])[is_blank.sum() // 6] if is_blank.any() else 0
    is_inked: Mask = is_blank & (spreads > 2 * plain + _FAINT)
    return is_inked
