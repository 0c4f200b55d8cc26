"""Find the grids in a picture: grow each from a seed for as long as what it meets are cells."""

import math
from collections.abc import Iterator
from itertools import product

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from mssolve.formats.pictures.blanks import are_zeros
from mssolve.formats.pictures.edges import Fit, Seed, seeds_of
from mssolve.formats.pictures.filling import filled_out
from mssolve.formats.pictures.lattice import Lattice
from mssolve.formats.pictures.likeness import (
    bare_cells,
    colour_between,
    ground_of,
)
from mssolve.formats.pictures.network import Floats
from mssolve.formats.pictures.sighting import Sighting, sight
from mssolve.formats.pictures.tiles import (
    HIDDEN,
    NO_CELL,
    WRITTEN_ZERO,
    looks_of,
    sheet_of,
)
from mssolve.formats.pictures.trimming import trimmed
from mssolve.model import COVERED, FLAG

MOST_CELLS = 12_000

_PROBE = 3  # cells along the side of a patch that is looked at before a whole grid is
_ARM = 4  # cells by which a side may grow at a time
_MOST_PROBES, _PROBES_FOR_ANOTHER = 60, 6
_LEAST_SIDE, _BEGINNER = 4, 64  # cells
_BEFORE_VARIANTS, _NARROW_PROBES = 8, 5
_VARIANTS = ((0.5, 1), (2, 2), (1, 2), (2, 1))
_SPOTLESS = 0.98
_CLEAR = 0.95  # a clarity that no other lattice is likely to better
_AGAINST = np.array([2, 1.2], np.float32)  # a vote, if there is no cell and if it is hidden
_TOLL = 0.1  # of a vote, for each line that a side grows by
_MOST_OUTSIDE = 0.35  # of a cell that the picture's edge cuts


def find_grids(image: Image.Image, probes: int = _MOST_PROBES) -> list[Sighting]:
    found: list[Sighting] = []
    games: list[Lattice] = []  # of those found, the ones that are plainly in play
    tried: list[Lattice] = []
    probes_left, cells_left = probes, MOST_CELLS
    for seed in _with_variants(seeds_of(image), tried, games):
        if any(game.grown(1).holds(seed.x, seed.y) for game in games) or any(
            max(abs(seed.width / old.width - 1), abs(seed.height / old.height - 1)) < 0.1
            and old.grown(1).holds(seed.x, seed.y)
            for old in tried
        ):
            continue
        lattice, grid = _from_seed(image, seed)
        tried.append(grid.lattice if grid else lattice)
        if grid:
            found.append(grid)
            if grid.is_legible and (grid.is_marked or grid.clarity > _SPOTLESS):
                games.append(grid.lattice)
                probes_left = min(probes_left, 2 * _PROBES_FOR_ANOTHER)
            if grid.is_legible and grid.is_marked:
                is_plain = grid.clarity > _CLEAR and grid.looks[..., 0].size >= _BEGINNER
                probes_left = min(probes_left, _PROBES_FOR_ANOTHER // (1 + is_plain))
        probes_left, cells_left = probes_left - 1, cells_left - lattice.rows * lattice.cols
        if min(probes_left, cells_left) <= 0:
            break
    return found


def _with_variants(seeds: list[Seed], tried: list[Lattice], games: list[Lattice]) -> Iterator[Seed]:
    """If the best seeds show no game, it may be mere text, or have twice their pitch."""
    waiting = (seed for seed in seeds if not seed.is_narrow)
    narrow = (seed for seed in seeds if seed.is_narrow)
    for some, until in ((waiting, _BEFORE_VARIANTS), (narrow, _BEFORE_VARIANTS + _NARROW_PROBES)):
        for seed in [] if games and some is narrow else some:
            yield seed
            if len(tried) >= until:
                break
    for lattice, (across, down) in product([] if games else tried[:2], _VARIANTS):
        seed = next(
            seed for seed in seeds if lattice.grown(1).holds(seed.x, seed.y) or seed is seeds[-1]
        )
        yield seed._replace(width=across * lattice.width, height=down * lattice.height)
    yield from waiting


def _from_seed(image: Image.Image, seed: Seed) -> tuple[Lattice, Sighting | None]:
    """The cells that were tried, and the grid if they are one."""
    tried, grids = seed.lattice(), []
    for fit, patch in _patches(image, seed):
        tried = _grown(image, fit, patch)
        if grid := _settled(image, fit, tried):
            grids.append(filled_out(image, trimmed(image, _spread(image, fit, grid)), fit))
            if grids[-1].clarity > _CLEAR:
                break
    return tried, max(grids, key=_worth, default=None)


def _worth(seen: Sighting) -> float:
    area = seen.lattice.box.width * seen.lattice.box.height
    return area * seen.clarity**10 * (1 if seen.is_legible else 0.1)


def _patches(image: Image.Image, seed: Seed) -> Iterator[tuple[Fit, Lattice]]:
    """Each way of laying a lattice over the seed that shows cells there."""
    rough = seed.lattice()
    inset = (rough.rows - _PROBE) // 2
    for fit in (seed.edges.fitted, seed.edges.centred):
        patch = fit(rough, 0.08).part(inset, inset, _PROBE, _PROBE)
        if (votes := _votes(image, patch).mean(axis=0)).mean() > 0.3:
            yield fit, seed.edges.spanned(patch) if fit == seed.edges.fitted else patch

    def fit_wide(lattice: Lattice, slack: float) -> Lattice:
        return _without_rules(fit(_with_rules(lattice), slack))

    # In a typed table, as in | 1 | 2 |, every second column of signs is a rule.
    if np.ptp(votes) > 0.5 and abs(votes[0] - votes[2]) < np.ptp(votes) / 2:
        wide = _without_rules(patch.part(0, -1 if votes[1] > votes[0] else -2, _PROBE, 5))
        if _votes(image, wide).mean() > 0.3:
            yield fit_wide, wide


def _with_rules(lattice: Lattice) -> Lattice:
    """With the same signs in the middles of its cells, and a column between each two."""
    width = lattice.width / 2
    return lattice._replace(left=lattice.left + width / 2, width=width, cols=2 * lattice.cols - 1)


def _without_rules(lattice: Lattice) -> Lattice:
    left, cols = lattice.left - lattice.width / 2, (lattice.cols + 1) // 2
    return lattice._replace(left=left, width=2 * lattice.width, cols=cols)


def _spread(image: Image.Image, fit: Fit, seen: Sighting) -> Sighting:
    """Where opened cells have no lines, a zero may be bare ground: so look past that for more."""
    names, lattice = seen.ringed_looks.argmax(axis=-1), seen.lattice
    if (ground := ground_of(seen.thumbs, (names > 0) & (names < COVERED))) is None:
        ground = colour_between(seen.sheet)  # for only the zeros may lack tiles
        is_bare = bare_cells(own := seen.thumbs[1:-1, 1:-1], ground)
        if not is_bare.any() or not seen.is_marked or not are_zeros(is_bare, names[1:-1, 1:-1]):
            return seen
        if is_bare.sum() > 2 and ground_of(own, is_bare) is None:  # they have lines after all
            return seen
    reach, bare = (0, -1) if WRITTEN_ZERO in names else (_ARM, -0.01)
    while (size := lattice.rows * lattice.cols) <= MOST_CELLS // 4:
        wide = sight(image, lattice.grown(reach), ground)
        votes = _votes(image, wide.lattice, wide.looks)
        is_bare, names = wide.ringed_bare, wide.ringed_looks.argmax(axis=-1)
        is_shut = ~is_bare & ((names == 0) | (names == COVERED) | (names == FLAG))
        by_shut = sliding_window_view(is_shut, (3, 3)).any(axis=(2, 3))  # where no zero can be
        votes = np.where(is_bare[1:-1, 1:-1], np.where(by_shut, -0.5, bare), votes)
        block = wide.lattice.part(*_best_block(votes))
        if min(block.rows, block.cols) >= _LEAST_SIDE:
            lattice = fit(block, 0.01)
        if lattice.rows * lattice.cols <= size:
            break
    return sight(image, lattice, ground)


def _votes(image: Image.Image, lattice: Lattice, looks: Floats | None = None) -> Floats:
    """From -1 to 1: whether each place holds a cell."""
    if looks is None:
        looks = looks_of(sheet_of(image, lattice))
    votes: Floats = 1 - np.exp(looks[..., [NO_CELL, HIDDEN]]) @ _AGAINST
    for lines, start, pitch, end in (
        (votes, lattice.top, lattice.height, image.height),
        (votes.T, lattice.left, lattice.width, image.width),
    ):
        places = start / pitch + np.arange(len(lines))
        lines[(places < -_MOST_OUTSIDE) | (places + 1 > end / pitch + _MOST_OUTSIDE)] = -1
    return votes


def _grown(image: Image.Image, fit: Fit, lattice: Lattice) -> Lattice:
    """Push each side out along a narrow arm, which costs far less than looking at every cell."""
    sides = [0, 2, 3, 1]
    while sides and (size := lattice.rows * lattice.cols) <= MOST_CELLS:
        breadth = _PROBE - (size > _BEGINNER)  # by then the lattice fits well
        for side in list(sides):
            votes = _votes(image, lattice.arm(side, _ARM, breadth))
            gain = int(np.cumsum([0, *np.rot90(votes, side).mean(axis=1)[::-1] - _TOLL]).argmax())
            lattice = lattice.pushed(side, gain)
            if gain < _ARM:
                sides.remove(side)
        lattice = fit(lattice, 0.3 / max(lattice.rows, lattice.cols))
    return lattice


def _settled(image: Image.Image, fit: Fit, lattice: Lattice) -> Sighting | None:
    """Look at every cell and a ring around them, and move the sides until the two agree."""
    for _ in range(5):
        size = lattice.rows, lattice.cols
        if min(size) < _LEAST_SIDE or math.prod(size) > MOST_CELLS:
            break
        seen = sight(image, lattice)
        row, col, rows, cols = _best_block(_votes(image, lattice.grown(1), seen.ringed_looks))
        if (row, col, rows, cols) == (1, 1, *size):
            return seen
        if min(rows, cols) < _LEAST_SIDE:
            break
        block = lattice.part(row - 1, col - 1, rows, cols)
        is_short = min(row, col) == 0 or row + rows > size[0] + 1 or col + cols > size[1] + 1
        lattice = _grown(image, fit, block) if is_short else fit(block, 0.01)
        if not is_short and math.dist(lattice.box, block.box) < block.width / 8:
            return seen.part(row - 1, col - 1, rows, cols)  # a second look would see the same
    return None


def _best_block(votes: Floats) -> tuple[int, int, int, int]:
    """The first row and column, and the size, of the rectangle with the most votes."""
    is_wall = (votes.mean(axis=1, keepdims=True) < -0.7) | (votes.mean(axis=0) < -0.9)
    # Past a wall lies another grid. Of two, the lower wins: a terminal prints the newer there.
    votes = np.where(is_wall, -votes.size, votes * np.linspace(1, 1.3, len(votes))[:, None])
    sums = np.pad(votes.cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))
    bands = sums[None, :] - sums[:, None]  # [top, bottom, right]: from column 0
    bands[np.tril_indices(len(sums))] = 0
    gains = bands - np.minimum.accumulate(bands, axis=-1)
    top, bottom, right = map(int, np.unravel_index(gains.argmax(), gains.shape))
    left = int(bands[top, bottom, : right + 1].argmin())
    return top, left, bottom - top, right - left
