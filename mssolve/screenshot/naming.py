"""Name each cell of a grid, and say which names are in doubt."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mssolve.board import COVERED, FLAG
from mssolve.grid import grid_of
from mssolve.screenshot.blanks import covered_odds
from mssolve.screenshot.grids import Sighting
from mssolve.screenshot.likeness import THUMB, distances, nearest, thumbnails
from mssolve.screenshot.network import Floats
from mssolve.screenshot.tiles import NO_CELL, QUESTION, WRONG_FLAG

_SURE = 0.9
_TWINS = 6


class Names(NamedTuple):
    looks: NDArray[np.intp]  # of each cell, row by row
    doubts: NDArray[np.bool_]
    are_flags_sure: bool  # so that they can be counted
    is_cut: bool  # the board seems to go on, out of sight


def name_cells(seen: Sighting) -> Names:
    grid = grid_of(seen.lattice.rows, seen.lattice.cols)
    ringed = thumbnails(seen.sheet)
    thumbs = ringed[1:-1, 1:-1].reshape(grid.size, THUMB, THUMB, 3)
    looks = seen.looks.reshape(grid.size, -1)

    either_blank = looks.copy()
    either_blank[:, COVERED], either_blank[:, 0] = np.logaddexp(looks[:, COVERED], looks[:, 0]), -99
    chances = _with_twins(either_blank, thumbs)
    names = chances[:, :NO_CELL].argmax(axis=1)
    certainty = chances[:, :NO_CELL].max(axis=1)
    is_covered = np.isin(names, (COVERED, QUESTION))
    certainty[is_covered] = (chances[:, COVERED] + chances[:, QUESTION])[is_covered]
    doubts = certainty < _SURE
    may_be_flag = chances[:, [FLAG, WRONG_FLAG, NO_CELL]].sum(axis=1) > 1 - _SURE
    are_flags_sure = not (doubts & may_be_flag).any()

    is_blank = names == COVERED
    own, shared = covered_odds(grid, names, looks, thumbs)
    doubts |= is_blank & ((abs(shared) < 1) | (own * np.sign(shared) < -3))
    names[is_blank & (shared < 0)] = 0
    cut = _cut_sides(ringed).ravel()
    return Names(names, doubts | cut, are_flags_sure, bool(cut.any()))


def _with_twins(looks: Floats, thumbs: Floats) -> Floats:
    """Cells that look the same are the same, so each hears the few that are most like it."""
    step, inner = 1 + len(thumbs) // 800, thumbs[:, 1:-1, 1:-1]
    apart = distances(inner, inner[::step])
    twins = np.argpartition(apart, min(_TWINS, apart.shape[1]) - 1, axis=1)[:, :_TWINS]
    reach = 0.2 * inner.std(axis=(1, 2)).mean(axis=1)[:, None] + 1
    weights = np.exp(-((np.take_along_axis(apart, twins, axis=1) / reach) ** 2))
    heard = np.einsum("ij,ijk->ik", weights, looks[::step][twins]) + 0.1 * looks
    chances: Floats = np.exp(heard / (weights.sum(axis=1, keepdims=True) + 0.1))
    chances /= chances.sum(axis=1, keepdims=True)
    return chances


def _cut_sides(ringed: Floats) -> NDArray[np.bool_]:
    """The cells along each side beyond which the board seems to go on, out of sight."""
    cut = np.zeros((ringed.shape[0] - 2, ringed.shape[1] - 2), bool)
    for turns in range(4):
        turned = np.rot90(np.rot90(ringed, turns), turns, axes=(2, 3))
        slivers = turned[:-1, 1:-1, -THUMB // 3 :]
        inner = slivers[1:].reshape(-1, *slivers.shape[2:])
        usual = np.median(nearest(slivers[1], inner, rank=2))
        if np.median(nearest(slivers[0], inner)) < 1.5 * usual + 1.5:
            np.rot90(cut, turns)[0] = True
    return cut
