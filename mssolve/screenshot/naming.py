"""Name each cell of a grid, and say which names are in doubt."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mssolve.board import COVERED
from mssolve.grid import grid_of
from mssolve.screenshot.blanks import covered_odds
from mssolve.screenshot.grids import Sighting
from mssolve.screenshot.likeness import THUMB, distances, nearest, thumbnails
from mssolve.screenshot.network import Floats
from mssolve.screenshot.tiles import NO_CELL, QUESTION

_SURE = 0.9
_TWINS = 6


class Names(NamedTuple):
    """A look for each cell, row by row, and whether it is in doubt."""

    looks: NDArray[np.intp]
    doubts: NDArray[np.bool_]


def name_cells(seen: Sighting) -> Names:
    grid = grid_of(seen.lattice.rows, seen.lattice.cols)
    ringed = thumbnails(seen.sheet)
    thumbs = ringed[1:-1, 1:-1].reshape(grid.size, THUMB, THUMB, 3)
    looks = seen.looks.reshape(grid.size, -1)

    chances = np.exp(looks)
    chances[:, COVERED] += chances[:, 0]  # a blank, of either kind
    chances[:, 0] = 0
    chances = _with_twins(chances, thumbs)
    names = chances[:, :NO_CELL].argmax(axis=1)
    is_covered = np.isin(names, (COVERED, QUESTION))
    certainty = np.where(
        is_covered, chances[:, COVERED] + chances[:, QUESTION], chances[:, :NO_CELL].max(axis=1)
    )
    doubts = certainty < _SURE

    is_blank = names == COVERED
    own, shared = covered_odds(grid, names, looks, thumbs)
    doubts |= is_blank & ((abs(shared) < 1) | (own * np.sign(shared) < -3))
    names[is_blank & (shared < 0)] = 0
    return Names(names, doubts | _cut_sides(ringed).ravel())


def _with_twins(chances: Floats, thumbs: Floats) -> Floats:
    """Cells that look the same are the same, so each hears the few that are most like it."""
    step = 1 + len(thumbs) // 800
    apart = distances(thumbs, thumbs[::step])
    twins = np.argpartition(apart, min(_TWINS, apart.shape[1]) - 1, axis=1)[:, :_TWINS]
    contrast = thumbs[:, 2:-2, 2:-2].std(axis=(1, 2)).mean(axis=1)
    weights = np.exp(
        -((np.take_along_axis(apart, twins, axis=1) / (0.3 * contrast[:, None] + 2)) ** 2)
    )
    heard = np.einsum("ij,ijk->ik", weights, chances[::step][twins]) + 0.1 * chances
    shared: Floats = heard / heard.sum(axis=1, keepdims=True)
    return shared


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
