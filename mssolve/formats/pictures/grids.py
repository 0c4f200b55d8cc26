"""Find the grids in a picture: grow each from a seed for as long as what it meets are cells."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PIL import Image

from mssolve.formats.pictures.edges import Seed, seeds_of
from mssolve.formats.pictures.lattice import Lattice
from mssolve.formats.pictures.likeness import bare_cells, ground_of, smooth_cells
from mssolve.formats.pictures.network import Floats
from mssolve.formats.pictures.tiles import (
    MARGIN,
    NO_CELL,
    SIDE,
    WRITTEN_ZERO,
    looks_of,
    plainly,
    sheet_of,
)
from mssolve.formats.screenshot import PixelBox
from mssolve.model import COVERED, FLAG

MOST_CELLS = 12_000

_PROBE = 3  # cells along the side of a patch that is looked at before a whole grid is
_ARM = 4  # cells by which a side may grow at a time
_MOST_PROBES, _PROBES_FOR_ANOTHER = 60, 6
_LEAST_SIDE, _BEGINNER = 4, 64  # cells
_CLEAR = 0.95  # a clarity that no other lattice is likely to better
_MOST_OUTSIDE = 0.35  # of a cell that the picture's edge cuts
_FOR_SMOOTH = np.where(np.isin(range(NO_CELL + 1), (0, COVERED, NO_CELL)), 0, -7)  # log odds
_COUNTING = np.arange(1, 8)

Fit = Callable[[Lattice, float], Lattice]


class Sighting(NamedTuple):
    """A grid, with the sheet and the looks of its cells and of a ring of cells around them."""

    lattice: Lattice
    sheet: Image.Image
    ringed_looks: Floats
    ground: Floats | None = None  # the colour that its numbers stand on, if no lines part them

    @property
    def ringed_bare(self) -> NDArray[np.bool_]:
        """The cells that are nothing but `ground`."""
        if self.ground is None:
            return np.zeros(self.ringed_looks.shape[:2], bool)
        return bare_cells(self.sheet, self.ground)

    @property
    def looks(self) -> Floats:
        return self.ringed_looks[1:-1, 1:-1]

    def part(self, row: int, col: int, rows: int, cols: int) -> "Sighting":
        ends = (
            (first + count + 2) * SIDE + 2 * MARGIN for first, count in ((col, cols), (row, rows))
        )
        sheet = self.sheet.crop(PixelBox(col * SIDE, row * SIDE, *ends))
        looks = self.ringed_looks[row : row + rows + 2, col : col + cols + 2]
        return Sighting(self.lattice.part(row, col, rows, cols), sheet, looks, self.ground)

    @property
    def is_marked(self) -> bool:
        """Whether it has a number or a flag."""
        names = self.looks.argmax(axis=-1)
        return bool((((names > 0) & (names < COVERED)) | (names == FLAG)).any())

    @property
    def clarity(self) -> float:
        """From 0 to 1: how plainly the cells show what they are, a blank being one thing."""
        chances = np.exp(self.looks)
        blank = chances[..., 0] + chances[..., COVERED]
        return float(np.maximum(chances[..., :NO_CELL].max(axis=-1), blank).mean())


def sight(image: Image.Image, lattice: Lattice, ground: Floats | None = None) -> Sighting:
    sheet = sheet_of(image, lattice.grown(1))
    looks = looks_of(sheet)
    # Gloss on a tile may pass for a faint sign, but a sign has edges.
    looks[smooth_cells(sheet)] += _FOR_SMOOTH
    looks -= np.logaddexp.reduce(looks, axis=-1, keepdims=True)
    looks[_labels(looks)] = plainly(NO_CELL)
    seen = Sighting(lattice, sheet, looks, ground)
    looks[seen.ringed_bare] = plainly(0)
    return seen


def _labels(looks: Floats) -> NDArray[np.bool_]:
    """The rows and columns that count up, as coordinates do and a game's numbers do not."""
    names = looks[..., :NO_CELL].argmax(axis=-1)
    is_label = np.zeros(names.shape, bool)
    for lines, marks in ((names, is_label), (names.T, is_label.T)):
        if lines.shape[1] >= len(_COUNTING):
            windows = sliding_window_view(lines, len(_COUNTING), axis=1)
            marks[((windows == _COUNTING).sum(axis=-1) >= len(_COUNTING) - 1).any(axis=1)] = True
    return is_label


def find_grids(image: Image.Image) -> list[Sighting]:
    found: list[Sighting] = []
    failed: list[Lattice] = []
    probes_left, cells_left = _MOST_PROBES, MOST_CELLS
    for seed in seeds_of(image):
        if any(grid.lattice.grown(1).holds(seed.x, seed.y) for grid in found) or any(
            max(abs(seed.width / tried.width - 1), abs(seed.height / tried.height - 1)) < 0.1
            and tried.holds(seed.x, seed.y)
            for tried in failed
        ):
            continue
        lattice, grid = _from_seed(image, seed)
        if grid and not any(other.lattice.holds(*grid.lattice.middle) for other in found):
            found.append(grid)
            if grid.is_marked:
                is_plain = grid.clarity > _CLEAR and grid.looks[..., 0].size >= _BEGINNER
                probes_left = min(probes_left, _PROBES_FOR_ANOTHER // (1 + is_plain))
        else:
            failed.append(lattice)
        probes_left, cells_left = probes_left - 1, cells_left - lattice.rows * lattice.cols
        if min(probes_left, cells_left) <= 0:
            break
    return found


def _from_seed(image: Image.Image, seed: Seed) -> tuple[Lattice, Sighting | None]:
    """The cells that were tried, and the grid if they are one."""
    tried, grids = seed.lattice(), []
    for fit, patch in _patches(image, seed):
        tried = _grown(image, fit, patch)
        if grid := _settled(image, fit, tried):
            grids.append(_spread(image, fit, grid))
            if grids[-1].clarity > _CLEAR:
                break
    return tried, max(grids, key=_worth, default=None)


def _worth(seen: Sighting) -> float:
    return seen.lattice.box.width * seen.lattice.box.height * seen.clarity**10


def _patches(image: Image.Image, seed: Seed) -> Iterator[tuple[Fit, Lattice]]:
    """Each way of laying a lattice over the seed that shows cells there."""
    rough = seed.lattice()
    inset = (rough.rows - _PROBE) // 2
    for fit in (seed.edges.fitted, seed.edges.centred):
        patch = fit(rough, 0.08).part(inset, inset, _PROBE, _PROBE)
        if (votes := _votes(image, patch).mean(axis=0)).mean() > 0.3:
            yield fit, patch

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
    if (ground := ground_of(seen.sheet, (names > 0) & (names < COVERED))) is None:
        return seen
    reach, bare = (0, -1) if WRITTEN_ZERO in names else (_ARM, -0.01)
    while (size := lattice.rows * lattice.cols) <= MOST_CELLS // 4:
        wide = sight(image, lattice.grown(reach), ground)
        votes = _votes(image, wide.lattice, wide.looks)
        votes[wide.ringed_bare[1:-1, 1:-1]] = bare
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
    votes: Floats = 1 - 2 * np.exp(looks[..., NO_CELL])
    for lines, start, pitch, end in (
        (votes, lattice.top, lattice.height, image.height),
        (votes.T, lattice.left, lattice.width, image.width),
    ):
        places = start / pitch + np.arange(len(lines))
        lines[(places < -_MOST_OUTSIDE) | (places + 1 > end / pitch + _MOST_OUTSIDE)] = -1
    return votes


def _grown(image: Image.Image, fit: Fit, lattice: Lattice) -> Lattice:
    """Push each side out along a narrow arm, which costs far less than looking at every cell."""
    sides = [(is_upright, is_before) for is_upright in (True, False) for is_before in (True, False)]
    while sides and lattice.rows * lattice.cols <= MOST_CELLS:
        for is_upright, is_before in list(sides):
            rows, cols = lattice.rows, lattice.cols
            start = -_ARM if is_before else rows if is_upright else cols
            if is_upright:
                arm = lattice.part(start, (cols - _PROBE) // 2, _ARM, _PROBE)
            else:
                arm = lattice.part((rows - _PROBE) // 2, start, _PROBE, _ARM)
            votes = _votes(image, arm).mean(axis=int(is_upright))[:: -1 if is_before else 1]
            gain = int(np.cumsum([0, *votes]).argmax())
            down, across = (gain, 0) if is_upright else (0, gain)
            corner = (-down, -across) if is_before else (0, 0)
            lattice = lattice.part(*corner, rows + down, cols + across)
            if gain < _ARM:
                sides.remove((is_upright, is_before))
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
    is_wall = (votes.mean(axis=1, keepdims=True) < -0.9) | (votes.mean(axis=0) < -0.9)
    # Past a wall lies another grid. Of two, the lower wins: a terminal prints the newer there.
    votes = np.where(is_wall, -votes.size, votes * np.linspace(1, 1.3, len(votes))[:, None])
    sums = np.pad(votes.cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))
    bands = sums[None, :] - sums[:, None]  # [top, bottom, right]: from column 0
    bands[np.tril_indices(len(sums))] = 0
    gains = bands - np.minimum.accumulate(bands, axis=-1)
    top, bottom, right = map(int, np.unravel_index(gains.argmax(), gains.shape))
    left = int(bands[top, bottom, : right + 1].argmin())
    return top, left, bottom - top, right - left
