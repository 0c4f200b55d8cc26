"""Tell covered cells from zeros. Either may be the darker, so the picture must teach which.

A zero's neighbours are all open, so blanks that touch are all of one kind. Those that a number
needs for its mines are covered, and show what covered looks like; the numbers show what open does.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mssolve.formats.pictures.likeness import ALIKE, GREY, THUMB, Mask, distances, inkiness, nearest
from mssolve.formats.pictures.network import Floats, median
from mssolve.model import COVERED
from mssolve.model.grid import Grid, grid_of

_NEEDED = 6  # the log odds that a group is covered for each number that needs it
_SPARED = 0.2  # and that it is not, for each number beside it, if none does
_SURE, _UNLIKE = 4, 1.5  # log odds
_GRAIN = 5  # levels by which a tile may vary without having a sign
_BESIDE = np.pad(
    np.zeros((THUMB, THUMB - 4), bool), ((0, 0), (2, 2)), constant_values=True
)  # a digit
_MOST_EXAMPLES = 120


class Odds(NamedTuple):
    """For each blank, the log odds that it is covered and no zero."""

    own: Floats  # as it looks
    shared: Floats  # as its group is
    is_print: bool  # a covered cell looks like an opened one without its number


class _Group(NamedTuple):
    cells: list[int]
    needs: int  # the numbers that would lack room for their mines were it open
    by_rules: float  # the log odds that it is covered, whatever it looks like


def beside(grid: Grid, chosen: Mask) -> NDArray[np.uint8]:
    """How many of each cell's neighbours are chosen."""
    return np.frombuffer(grid.count_around(chosen.tobytes()), np.uint8)


def covered_odds(
    grid: Grid,
    names: NDArray[np.intp],
    doubts: Mask,
    hunches: Floats,
    thumbs: Floats,
    noise: Floats,
) -> Odds:
    """`names` has COVERED for every blank. The `hunches` are the network's own log odds."""
    is_blank, is_number = names == COVERED, names < COVERED
    is_number &= ~doubts | ~is_number.any(where=~doubts)
    faces = thumbs / noise
    sure_names = np.where(doubts, COVERED, names)  # a doubtful number may be a flag
    groups = [_weighed(grid, cells, sure_names) for cells in _touching(grid, is_blank, faces)]
    own, is_print, usual = hunches.clip(-_SURE, _SURE), False, -np.inf
    if groups and is_number.any():
        from_open = _from_open(thumbs, is_number, noise)
        covered, is_print = _examples(groups, hunches, from_open)
        own = _likened(groups, faces, hunches, from_open, covered, is_print)
        if is_print:  # so a zero has a sign, or lacks one that covered cells have
            detail = thumbs.std(axis=(1, 2)).mean(axis=-1)
            may_be_zero = (inkiness(thumbs) > _GRAIN) | (detail < median(detail[covered]))
            own = np.where(may_be_zero, own, own.clip(0))
        usual = float(median(own[covered])) if covered else usual
    shared = own.copy()
    pooled = [_pooled(group, own) for group in groups]
    has_no_zeros = all(odds > -_SURE for odds in pooled)
    for group, odds in zip(groups, pooled, strict=True):
        # If none are plainly zeros, those that no number needs may differ by very little.
        is_unlike = len(group.cells) > 2 and own[group.cells].mean() < usual - _UNLIKE
        is_unlike &= group.by_rules < 0 and has_no_zeros
        is_spared = is_unlike or (is_print and group.by_rules < -2)
        shared[group.cells] = min(odds, 0) if is_spared else odds
    return Odds(own, shared, is_print)


def _pooled(group: _Group, own: Floats) -> float:
    by_looks = max(float(own[group.cells].mean()), -10)
    # To call it open is to call its neighbours safe, so it must look open too.
    return max(by_looks + group.by_rules, 0 if by_looks > -1 else -np.inf)


def _examples(groups: list[_Group], hunches: Floats, from_open: Floats) -> tuple[list[int], bool]:
    """Cells that are covered, and whether they look open."""
    hunch, apart = (
        [float(median(each[group.cells])) for group in groups] for each in (hunches, from_open)
    )
    looks_shut = [
        far > ALIKE or (min(hunch) < -1 and odds > 1)
        for far, odds in zip(apart, hunch, strict=True)
    ]
    shut = [at for at in range(len(groups)) if looks_shut[at]]
    needed = [at for at in shut if groups[at].needs]
    if needed := needed or [at for at in shut if groups[at].by_rules > 0]:
        # A misread number or a wrong flag may need a group of zeros.
        best = max(needed, key=lambda at: (hunch[at] > 0, len(groups[at].cells)))
        fair = [
            at
            for at in needed
            if hunch[at] > min(0, hunch[best] - 4) or apart[at] > apart[best] / 2
        ]
        return [cell for at in fair for cell in groups[at].cells], False
    if any(group.needs for group in groups):
        return [cell for group in groups if group.needs for cell in group.cells], True
    # Along a straight front, the numbers do not say on which side their mines are.
    leads = [odds + 2 * np.log1p(far) for odds, far in zip(hunch, apart, strict=True)]
    if shut and leads[best := max(shut, key=leads.__getitem__)] > min(leads) + 2:
        return groups[best].cells, False
    return [], False


def _likened(
    groups: list[_Group],
    faces: Floats,
    hunches: Floats,
    from_open: Floats,
    covered: list[int],
    is_print: bool,
) -> Floats:
    """The log odds that each cell is covered, from how near it is to examples of both kinds."""
    if not covered:
        lone: Floats = hunches.clip(-_SURE, _SURE) + 2 * np.log((from_open + 1) / (ALIKE + 1))
        return lone
    usual = median(from_open[covered])
    covered = [cell for cell in covered if is_print or from_open[cell] >= usual / 3]
    from_covered = _from_others(faces, covered)
    # The network may be wrong about a whole skin, but seldom has the two kinds the wrong way round.
    hunches = (hunches - min(float(median(hunches[covered])) - 3, 1)).clip(-4, 2)

    def odds(from_zero: Floats, from_shut: Floats = from_covered) -> Floats:
        found: Floats = hunches + (3 * np.log((from_zero + 1) / (from_shut + 1))).clip(-10, 6)
        return found

    strange = _strange(faces[covered])
    if is_print:
        return odds(np.full_like(from_open, strange))
    # Zeros may have a look of their own, which the likeliest group of them shows.
    middles = faces[:, 3:-3, 3:-3]  # which stay alike where cells lie a little off the lattice
    rough = np.minimum(
        odds(from_open.clip(max=strange)),
        odds(np.full_like(from_open, _strange(middles[covered])), _from_others(middles, covered)),
    )
    zeros = min(groups, key=lambda group: _pooled(group, rough) + 99 * (len(group.cells) < 2))
    if len(zeros.cells) > 1 and _pooled(zeros, rough) < -_SURE:
        from_open = np.minimum(from_open, _from_others(faces, zeros.cells))
    return odds(from_open.clip(max=3 * strange))  # or it is like neither


def _strange(examples: Floats) -> float:
    """How far from them a cell of their kind will seldom be."""
    sample = examples[:: 1 + len(examples) // 20]
    return float(ALIKE + 2 * distances(sample, sample).mean())


def _from_others(faces: Floats, examples: list[int]) -> Floats:
    """How far each cell is from the nearest of the `examples`, itself aside."""
    examples = examples[:: 1 + len(examples) // _MOST_EXAMPLES]
    apart = distances(faces, faces[examples])
    apart[examples, range(len(examples))] = np.inf if len(examples) > 1 else 0
    least: Floats = apart.min(axis=1)
    return least


def _from_open(thumbs: Floats, is_number: Mask, noise: Floats) -> Floats:
    """How far each cell is from an opened one with its number rubbed out."""
    inner, calm = thumbs[:, 1:-1, 1:-1], noise[2:-2, 2:-2].mean()
    fills = median(inner.reshape(len(inner), -1, 3), axis=1)
    rims = median(np.hstack([inner[is_number, :, 0], inner[is_number, :, -1]]), axis=1)
    sides = (thumbs / noise)[:, _BESIDE]

    def faces(sides: Floats, fills: Floats) -> Floats:
        return np.hstack([sides, fills[:, None].repeat(sides.shape[1], axis=1) / calm])

    # A fat digit covers most of its cell, so its ground may show only beside it.
    some = np.s_[:: 1 + is_number.sum() // _MOST_EXAMPLES]
    opened = np.vstack(
        [faces(sides[is_number][some], each[some]) for each in (fills[is_number], rims)]
    )
    solids = abs(thumbs[:, 5:-5, 5:-5].mean(axis=(1, 2)) - fills) @ GREY / 2  # flat in the middle
    signs = (np.maximum(inkiness(thumbs), solids) - _GRAIN).clip(0) / calm
    apart: Floats = np.hypot(nearest(faces(sides, fills), opened), signs / 2)
    return apart


def _touching(grid: Grid, is_blank: Mask, faces: Floats) -> Iterator[list[int]]:
    """Some games open no corners, so two groups that meet only at one need not be of a kind."""
    sides = list(groups_of(grid, is_blank, lambda a, b: abs(a - b) in (1, grid.cols)))
    group_of = {cell: at for at, cells in enumerate(sides) for cell in cells}

    def is_tied(one: int, other: int) -> bool:
        groups = {group_of[one], group_of[other]}
        if len(groups) == 1:
            return True
        is_lone = min(len(sides[at]) for at in groups) == 1  # so its look says less
        return bool(distances(faces[[one]], faces[[other]]).item() < ALIKE * (1 + 2 * is_lone))

    return groups_of(grid, is_blank, is_tied)


def groups_of(
    grid: Grid, chosen: Mask, is_tied: Callable[[int, int], bool] = lambda *_: True
) -> Iterator[list[int]]:
    waiting = set(np.flatnonzero(chosen).tolist())
    while waiting:
        group = [waiting.pop()]
        for cell in group:
            near = waiting.intersection(grid.neighbours(cell))
            found = [other for other in near if is_tied(cell, other)]
            waiting.difference_update(found)
            group += found
        yield group


def needing(grid: Grid, chosen: Mask, names: NDArray[np.intp]) -> int:
    """How many numbers have room for their mines only if the `chosen` cells are covered."""
    room, rest = (
        beside(grid, each) for each in (chosen | (names >= COVERED), ~chosen & (names >= COVERED))
    )
    return int(((names < COVERED) & (rest < names) & (names <= room)).sum())


def are_zeros(chosen: Mask, names: NDArray[np.intp]) -> bool:
    """Whether these blanks touch little but numbers, which do without them. Both are 2D."""
    grid, chosen, names = grid_of(*names.shape), chosen.ravel(), names.ravel()
    numbers = np.where((names > 0) & (names < COVERED) & ~chosen, names, COVERED)
    by_others = chosen & (beside(grid, ~chosen & (numbers == COVERED)) > 0)
    return bool(by_others.sum() <= chosen.sum() / 10 and needing(grid, chosen, numbers) < 2)


def _weighed(grid: Grid, cells: list[int], names: NDArray[np.intp]) -> _Group:
    chosen = np.zeros(grid.size, bool)
    chosen[cells] = True
    needs, around = needing(grid, chosen, names), names[beside(grid, chosen) > 0]
    if votes := needs + 0.7 * (around > COVERED).any():  # a flag is only the player's opinion
        return _Group(cells, needs, _NEEDED * min(votes, 3))
    return _Group(cells, 0, -min(_SPARED * (around < COVERED).sum(), 3))
