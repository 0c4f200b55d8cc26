"""Name each cell of a grid, and say which names are in doubt."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mssolve.board import COVERED, FLAG
from mssolve.grid import Grid, grid_of
from mssolve.screenshot.blanks import beside, covered_odds
from mssolve.screenshot.grids import Sighting
from mssolve.screenshot.likeness import THUMB, nearest, thumbnails
from mssolve.screenshot.network import Floats
from mssolve.screenshot.tiles import MINE, NO_CELL, VALUES, WRONG_FLAG

_SURE = 0.9


class Names(NamedTuple):
    looks: NDArray[np.intp]  # of each cell, row by row
    doubts: NDArray[np.bool_]
    cut: NDArray[np.bool_]  # the cells beyond which the board seems to go on, out of sight
    are_flags_sure: bool  # so that they can be counted


def name_cells(image: Image.Image, seen: Sighting) -> Names:
    grid = grid_of(seen.lattice.rows, seen.lattice.cols)
    looks = seen.looks.reshape(grid.size, -1)
    chances = _chances(grid, looks)
    names = chances[:, :NO_CELL].argmax(axis=1)
    doubts = (chances[:, :NO_CELL] * (VALUES[names, None] == VALUES)).sum(axis=1) < _SURE
    for name in set(names[doubts].tolist()):  # a name that is often in doubt may never be right
        alike = names == name
        doubts[alike] |= doubts[alike].sum() > max(2, alike.sum() / 3)
    flag, stranger = chances[:, FLAG] + chances[:, WRONG_FLAG], chances[:, NO_CELL]
    are_flags_sure = bool(((flag > _SURE) | (flag + stranger < 1 - _SURE)).all())

    ringed, is_blank = thumbnails(seen.sheet), names == COVERED
    thumbs = ringed[1:-1, 1:-1].reshape(grid.size, THUMB, THUMB, 3)
    cut = _cut_sides(image, seen, ringed).ravel()
    own, shared = covered_odds(grid, names, doubts | cut, looks, thumbs)
    doubts |= is_blank & ((abs(shared) < 1) | (own * np.sign(shared) < -2))
    names[is_blank & (shared < 0)] = 0
    # Beside a zero, a few flags are the player's slips. More are something else.
    is_flag = VALUES[names] == FLAG
    if np.count_nonzero(beside(grid, names == 0)[is_flag]) > 2:
        doubts |= is_flag
        are_flags_sure = False
    return Names(names, doubts, cut, are_flags_sure)


def _chances(grid: Grid, looks: Floats) -> Floats:
    """The chance of each look in the light of the whole board, with every blank as COVERED."""
    looks, names = looks.copy(), looks[:, :NO_CELL].argmax(axis=1)
    if ((names > 0) & (names < np.minimum(beside(grid, names == MINE), COVERED))).sum() > 2:
        # They cannot be mines, so they are covered cells with a pattern.
        looks[:, COVERED], looks[:, MINE] = np.logaddexp(looks[:, COVERED], looks[:, MINE]), -99
        names = looks[:, :NO_CELL].argmax(axis=1)
    for blank in (0, COVERED):
        # Whatever most blanks of a kind faintly suggest is the skin's doing.
        if len(alike := np.flatnonzero(names == blank)) > 4:
            usual = np.sort(looks[alike] - looks[alike, blank, None], axis=0)[len(alike) // 2]
            usual[[0, COVERED]] = -99
            looks[alike] -= (usual + 6).clip(0, 6)
    chances: Floats = np.exp(looks)
    chances[:, COVERED] += chances[:, 0]
    chances[:, 0] = 0
    if MINE not in names:  # flags are crossed out only in a lost game
        chances[:, NO_CELL] += chances[:, WRONG_FLAG] / 100
        chances[:, WRONG_FLAG] = 0
    chances /= chances.sum(axis=1, keepdims=True)
    return chances


def _cut_sides(image: Image.Image, seen: Sighting, ringed: Floats) -> NDArray[np.bool_]:
    """The cells along each side at which the board does not plainly end."""
    lattice, is_cell = seen.lattice, 1 - np.exp(seen.ringed_looks[..., NO_CELL])
    left, top, right, bottom = lattice.box
    overhangs = -top, right - image.width, bottom - image.height, -left
    cut = np.zeros((lattice.rows, lattice.cols), bool)
    for turns, overhang in enumerate(overhangs):  # each side takes its turn at the top
        beyond, last = np.rot90(is_cell, turns)[:2, 1:-1].mean(axis=1)
        slivers = np.rot90(np.rot90(ringed, turns), turns, axes=(2, 3))[:-1, 1:-1, -3:-1]
        if overhang > lattice.width / 5 or last - beyond < 0.55 or _go_on(slivers):
            np.rot90(cut, turns)[0] = True
    return cut


def _go_on(slivers: Floats) -> bool:
    """Given the foot of each cell, whether the row outside has the pattern of the others."""
    outside, inside = slivers[0], np.concatenate(slivers[1:])
    plain = outside.mean(axis=(0, 2), keepdims=True)
    pattern = np.sqrt(((outside - plain) ** 2).mean(axis=(1, 2, 3)))
    return bool((nearest(outside, inside) + 1 < 0.6 * pattern).mean() > 0.5)
