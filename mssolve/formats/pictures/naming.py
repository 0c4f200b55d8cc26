"""Name each cell of a grid, and say which names are in doubt."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from mssolve.formats.pictures.blanks import beside, covered_odds
from mssolve.formats.pictures.covers import SURE, hidden_cells, under_a_window
from mssolve.formats.pictures.grids import Sighting
from mssolve.formats.pictures.likeness import GREY, THUMB, cells_of, nearest
from mssolve.formats.pictures.network import Floats, median
from mssolve.formats.pictures.tiles import (
    MINE,
    NO_CELL,
    QUESTION,
    SIDE,
    VALUES,
    WRITTEN_ZERO,
    WRONG_FLAG,
)
from mssolve.model import COVERED, FLAG
from mssolve.model.grid import Grid, grid_of

_VOUCHED = 0.95
_PLAINLY_OPEN, _PLAIN_TILE, _NEEDED = -4, 3, 10  # log odds
_SAME, _FAINT = 3, 8  # levels
_LEAST_LIKENESS = 0.7  # as a correlation


class Names(NamedTuple):
    looks: NDArray[np.intp]  # of each cell, row by row
    doubts: NDArray[np.bool_]
    are_flags_sure: bool  # so that they can be counted
    may_be_paper: bool  # it has no flag, and no blank is a zero
    may_be_table: bool


def name_cells(seen: Sighting, cut: NDArray[np.bool_]) -> Names:
    """The `cut` cells may have neighbours that are out of sight."""
    grid = grid_of(seen.lattice.rows, seen.lattice.cols)
    looks = seen.looks.reshape(grid.size, -1)
    chances = _chances(grid, looks)
    names = chances[:, :NO_CELL].argmax(axis=1)
    names[names == WRITTEN_ZERO] = 0  # as no blank is, so far
    sureness = (chances[:, :NO_CELL] * (VALUES[names, None] == VALUES)).sum(axis=1)
    thumbs = cells_of(seen.sheet, THUMB)[1:-1, 1:-1].reshape(grid.size, THUMB, THUMB, 3)
    is_vouched = _has_sure_twin(names, sureness, thumbs)
    is_vouched |= _is_copy(names, sureness, thumbs) & ~cut
    sureness[is_vouched], chances[is_vouched] = _VOUCHED, np.eye(NO_CELL + 1)[names[is_vouched]]
    cells = cells_of(seen.sheet)[1:-1, 1:-1].reshape(grid.size, SIDE, SIDE, 3)
    doubts = (sureness < SURE) | _unlike_namesakes(names, cells)
    for name in set(names[doubts].tolist()):  # a name that is often in doubt may never be right
        alike = names == name
        doubts[alike] |= doubts[alike].sum() > max(2, alike.sum() / 3)
    hidden = hidden_cells(grid, seen.sheet, names, sureness)
    doubts |= hidden
    flag, stranger = chances[:, FLAG] + chances[:, WRONG_FLAG], chances[:, NO_CELL]
    are_flags_sure = bool((~hidden & ((flag > SURE) | (flag + stranger < 1 - SURE))).all())

    is_blank = (names == COVERED) & ~doubts
    names_in_sight = np.where(doubts & (names == COVERED), QUESTION, names)
    own, shared, is_print = covered_odds(grid, names_in_sight, doubts | cut, looks, thumbs)
    # Where zeros are written, no blank is one. Where they may be, none is sure to be.
    # Nor is one where no number shows how an opened cell looks.
    written = np.count_nonzero((names == 0) & ~doubts)
    has_number = ((names < COVERED) & ~doubts & ~cut).any()
    if written > 1:
        own, shared = np.where(own < _PLAINLY_OPEN, own, own.clip(1)), shared.clip(1)
    elif written or np.count_nonzero(names == 0) > 1 or not has_number:
        shared = shared.clip(0)
    is_misfit = is_blank & (own * np.sign(shared) < -2)
    if not doubts.any():  # or else something may hide the numbers between two groups
        is_misfit &= ~_may_look_open(grid, is_blank, is_misfit, own, shared)
    if is_misfit.sum() > max(2, is_blank.sum() / 3):  # so a blank that half fits may be wrong too
        is_misfit |= is_blank & (own * shared < 0)
    doubts |= (is_blank & (abs(shared) < 1)) | is_misfit
    names[is_blank & (shared < 0)] = 0
    for kind in (is_blank & (shared < 0), is_blank & (shared >= 0)):
        doubts |= _inked(kind, thumbs) | (is_under := under_a_window(kind, thumbs))
        doubts |= kind & (beside(grid, is_under) > 0)  # it may have joined zeros to covered cells
        are_flags_sure &= not is_under.any()
    # Beside a zero, a few flags are the player's slips. More are something else.
    is_flag = VALUES[names] == FLAG
    if np.count_nonzero(beside(grid, names == 0)[is_flag]) > 2:
        doubts |= is_flag
        are_flags_sure = False
    # Print with few numbers is more likely a table, and so are blanks that are not plainly tiles.
    is_sparse = is_print and np.count_nonzero(names < COVERED) < grid.size / 6 and 0 not in names
    is_paper = not (is_flag | (is_blank & (shared < 0))).any()
    is_table = is_sparse or ((names == COVERED).all() and median(own) < _PLAIN_TILE)
    return Names(names, doubts, are_flags_sure, is_paper, bool(is_table and seen.ground is None))


def _may_look_open(
    grid: Grid,
    is_blank: NDArray[np.bool_],
    is_misfit: NDArray[np.bool_],
    own: Floats,
    shared: Floats,
) -> NDArray[np.bool_]:
    """The blanks that are covered, however they look."""
    # The pointer may light one. Were it a zero, it would have opened its neighbours.
    is_covered: NDArray[np.bool_] = (shared > 0) & (beside(grid, is_blank & (own > 0)) > 0)
    is_covered &= is_misfit.sum() == 1
    is_needed, is_zero = is_blank & (shared > _NEEDED), is_blank & (shared < -1)
    if is_needed.any() and is_zero.any():  # then the picture shows how far apart the two kinds are
        covered, zero = median(own[is_needed]), median(own[is_zero])
        is_covered |= is_needed & (own > max((covered + zero) / 2, zero + 4))
    return is_covered


def _has_sure_twin(names: NDArray[np.intp], sureness: Floats, thumbs: Floats) -> NDArray[np.bool_]:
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


def _is_copy(names: NDArray[np.intp], sureness: Floats, thumbs: Floats) -> NDArray[np.bool_]:
    """The cells that have the very pixels of several sure ones, and so only other neighbours."""
    is_copy = np.zeros(len(names), bool)
    for name in set(names[sureness < SURE].tolist()):
        short, sure = ((names == name) & each for each in (sureness < SURE, sureness >= SURE))
        if sure.sum() > 2:
            is_copy[short] = nearest(thumbs[short], thumbs[sure], rank=2) < _SAME
    return is_copy


def _unlike_namesakes(names: NDArray[np.intp], cells: Floats) -> NDArray[np.bool_]:
    """A skin has one look for each digit. Where a digit has two, one of them is another digit."""

    def inks(middles: Floats) -> Floats:
        flat = (middles - middles.mean(axis=(1, 2), keepdims=True)).reshape(len(middles), -1)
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


def _inked(is_blank: NDArray[np.bool_], thumbs: Floats) -> NDArray[np.bool_]:
    """The blanks with more in their middles than the plainer ones, as a faint sign has."""
    middles = thumbs[:, 3:-3, 3:-3]  # compression smears colour far more than brightness
    spreads = np.maximum((middles @ GREY).std(axis=(1, 2)), middles.std(axis=(1, 2)).max(-1) / 2)
    plain = np.sort(spreads[is_blank])[is_blank.sum() // 6] if is_blank.any() else 0
    is_inked: NDArray[np.bool_] = is_blank & (spreads > 2 * plain + _FAINT)
    return is_inked


def _chances(grid: Grid, looks: Floats) -> Floats:
    """The chance of each look in the light of the whole board, with every blank as COVERED."""
    looks, names = looks.copy(), looks[:, :NO_CELL].argmax(axis=1)
    for sign in (MINE, QUESTION):
        # With more of them than the numbers allow mines, they are how covered cells are drawn.
        if ((names > 0) & (names < np.minimum(beside(grid, names == sign), COVERED))).sum() > 2:
            looks[:, COVERED], looks[:, sign] = np.logaddexp(looks[:, COVERED], looks[:, sign]), -99
            names = looks[:, :NO_CELL].argmax(axis=1)
    for blank in (0, COVERED):
        # Whatever most blanks of a kind faintly suggest is the skin's doing.
        if len(alike := np.flatnonzero(names == blank)) > 4:
            usual = np.sort(looks[alike] - looks[alike, blank, None], axis=0)[len(alike) // 2]
            usual[[0, COVERED]] = -99
            looks[alike] -= (usual + 6).clip(0, 6)
    for sign in (*range(1, COVERED), WRITTEN_ZERO):  # text outside a board is not so repetitive
        if len(alike := np.flatnonzero(names == sign)) > 4:
            looks[alike, NO_CELL] -= (median(looks[alike, NO_CELL]) + 5).clip(0, 4)
    chances: Floats = np.exp(looks)
    chances[:, COVERED] += chances[:, 0]
    chances[:, 0] = 0
    if MINE not in names:  # flags are crossed out only in a lost game
        chances[:, NO_CELL] += chances[:, WRONG_FLAG] / 100
        chances[:, WRONG_FLAG] = 0
    chances /= chances.sum(axis=1, keepdims=True)
    return chances
