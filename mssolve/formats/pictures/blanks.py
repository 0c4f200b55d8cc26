"""Tell covered cells from zeros. Either may be the darker, so the picture must teach which.

A zero's neighbours are all open, so blanks that touch are all of one kind. Those that a number
needs for its mines are covered, and show what covered looks like; the numbers show what open does.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mssolve.formats.pictures.likeness import RIM, nearest
from mssolve.formats.pictures.network import Floats, median
from mssolve.model import COVERED
from mssolve.model.grid import Grid

_UNLIKE = 12  # levels: the distance from a covered cell that is assumed if there is no example
_FILL_WEIGHT = 20  # as so many pixels of the rim
_FOR_PRINT = 3  # log odds
_ALIKE, _OTHER = 3, 40  # levels
_NEEDED = 6  # the log odds that a group is covered for each number that needs it


class Odds(NamedTuple):
    """For each blank, the log odds that it is covered and no zero."""

    own: Floats  # as it looks
    shared: Floats  # as its group is
    is_print: bool  # a covered cell looks like an opened one without its number


def beside(grid: Grid, chosen: NDArray[np.bool_]) -> NDArray[np.uint8]:
    """How many of each cell's neighbours are chosen."""
    return np.frombuffer(grid.count_around(chosen.tobytes()), np.uint8)


def covered_odds(
    grid: Grid, names: NDArray[np.intp], doubts: NDArray[np.bool_], looks: Floats, thumbs: Floats
) -> Odds:
    """`names` has COVERED for every blank. The arrays have a row for each cell."""
    is_blank, is_number = names == COVERED, names < COVERED
    is_number &= ~doubts | ~is_number.any(where=~doubts)
    sure_names = np.where(doubts, COVERED, names)  # a doubtful number may be a flag
    room = beside(grid, sure_names >= COVERED)
    groups = list(groups_of(grid, is_blank))
    needs = [_needing(grid, group, sure_names, room) for group in groups]
    own = (looks[:, COVERED] - looks[:, 0]).clip(-4, 4)
    pairs, is_print = list(zip(groups, needs, strict=True)), False
    if is_blank.any() and is_number.any():
        fills = median(thumbs.reshape(len(thumbs), -1, 3), axis=1)[:, None]
        faces = np.hstack([thumbs[:, RIM], fills.repeat(_FILL_WEIGHT, axis=1)])
        from_open = nearest(faces, faces[is_number])
        # A misread number or a wrong flag may need a group that is plainly open: a bad example.
        fair = [group for group, need in pairs if any(need) and own[group].mean() > 0]
        fair = fair or [group for group, (numbers, _) in pairs if numbers]
        if not fair and len(groups) > 1:  # the numbers may need one of them, and not say which
            worst, *_, best = sorted(groups, key=lambda group: own[group].mean())
            is_needed = _needing(grid, np.flatnonzero(is_blank).tolist(), sure_names, room)[0] > 0
            fair = [best] * (is_needed and bool(own[worst].mean() < 0 < own[best].mean()))
        good = [group for group in fair if median(from_open[group]) > _ALIKE]
        known = [index for group in good or fair for index in group]
        if is_print := bool(known and not good):  # so only a sign can tell
            own, faces, from_open = own / 2, thumbs, np.full_like(from_open, _UNLIKE)
            signs = thumbs[:, 3:-3, 3:-3].std(axis=(1, 2)).max(axis=1)
            if median(signs[known]) > 2 * _ALIKE:  # and a blank without one is open
                from_open = signs.clip(max=_UNLIKE)
        else:  # the network allows for print, where a flat blank is covered
            own = (looks[:, COVERED] - looks[:, 0] - _FOR_PRINT).clip(-4, 4)
        from_covered = np.full_like(from_open, _UNLIKE)
        if known:
            from_covered = nearest(faces, faces[known], rank=1)
        own += (3 * np.log((from_open + 2) / (from_covered + 2)) - 1).clip(-10, 6)
        for group, need in pairs if good else ():  # zeros may have a colour of their own
            if len(group) > 1 and not any(need) and np.min(from_covered[group]) > _OTHER:
                own[group] = own[group].clip(max=-2)
    shared = own.copy()
    for group, (numbers, has_flag) in pairs:  # a flag is only the player's opinion
        shared[group] = max(own[group].mean(), -10) + _NEEDED * min(numbers + 0.7 * has_flag, 3)
    is_needed = is_blank.any() and (shared[is_blank] > 0).all() and not (names > COVERED).any()
    if is_needed and median(own[is_blank]) < 0 and own[is_blank].max() < _FOR_PRINT:
        # No blank looks like a tile, so it is print in uneven light.
        own, is_print = own.clip(0), True
    return Odds(own, shared, is_print)


def groups_of(grid: Grid, is_blank: NDArray[np.bool_]) -> Iterator[list[int]]:
    waiting = set(np.flatnonzero(is_blank).tolist())
    while waiting:
        group = [waiting.pop()]
        for index in group:
            found = waiting.intersection(grid.neighbours(index))
            waiting -= found
            group += found
        yield group


def _needing(
    grid: Grid, group: list[int], names: NDArray[np.intp], room: NDArray[np.uint8]
) -> tuple[int, bool]:
    """How many numbers would lack room for their mines were it open, and if it touches a flag."""
    neighbours = [other for index in group for other in grid.neighbours(index)]
    touches = np.bincount(neighbours, minlength=grid.size)
    crowded = (names < COVERED) & (room - touches < names) & (names <= room)
    return int(crowded.sum()), bool(touches[names > COVERED].any())
