"""What the cells of a lattice, and those round it, look like at first sight."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PIL import Image

from mssolve.formats.pictures.lattice import Lattice
from mssolve.formats.pictures.likeness import THUMB, Mask, bare_cells, cells_of, smooth_cells
from mssolve.formats.pictures.network import Floats
from mssolve.formats.pictures.tiles import (
    HIDDEN,
    LOOKS,
    MARGIN,
    MINE,
    NO_CELL,
    QUESTION,
    SIDE,
    SURE,
    WRITTEN_ZERO,
    looks_of,
    plainly,
    sheet_of,
)
from mssolve.formats.screenshot import PixelBox
from mssolve.model import COVERED, FLAG

_FOR_SMOOTH = np.where(np.isin(range(len(LOOKS)), (0, COVERED, NO_CELL, HIDDEN)), 0, -7)  # log odds
_COUNTING = np.arange(1, 8)


class Sighting(NamedTuple):
    """A grid, with the sheet and the looks of its cells and of a ring of cells around them."""

    lattice: Lattice
    sheet: Image.Image
    thumbs: Floats  # the same cells, in `THUMB` pixels
    ringed_looks: Floats
    ground: Floats | None = None  # the colour that its numbers stand on, if no lines part them

    @property
    def ringed_bare(self) -> Mask:
        """The cells that are nothing but `ground`."""
        if self.ground is None:
            return np.zeros(self.ringed_looks.shape[:2], bool)
        return bare_cells(self.thumbs, self.ground)

    @property
    def bare_shares(self) -> NDArray[np.float64]:
        """Clockwise from the top, how much of the line past each side is `ground`."""
        is_bare = self.ringed_bare
        return np.array([np.rot90(is_bare, side)[0, 1:-1].mean() for side in range(4)])

    @property
    def looks(self) -> Floats:
        return self.ringed_looks[1:-1, 1:-1]

    def part(self, row: int, col: int, rows: int, cols: int) -> "Sighting":
        ends = (
            (first + count + 2) * SIDE + 2 * MARGIN for first, count in ((col, cols), (row, rows))
        )
        sheet = self.sheet.crop(PixelBox(col * SIDE, row * SIDE, *ends))
        lattice = self.lattice.part(row, col, rows, cols)
        ringed = np.s_[row : row + rows + 2, col : col + cols + 2]
        return Sighting(lattice, sheet, self.thumbs[ringed], self.ringed_looks[ringed], self.ground)

    @property
    def is_marked(self) -> bool:
        """Whether it has a number or a flag."""
        names = self.looks.argmax(axis=-1)
        return bool((((names > 0) & (names < COVERED)) | (names == FLAG)).any())

    @property
    def clarity(self) -> float:
        """From 0 to 1: how plainly the cells show what they are, any blank being one thing."""
        chances = np.exp(self.looks)
        blank = chances[..., [0, COVERED, MINE, QUESTION, WRITTEN_ZERO]].sum(axis=-1)
        return float(np.maximum(chances[..., :NO_CELL].max(axis=-1), blank).mean())

    @property
    def _is_number(self) -> Mask:
        is_number: Mask = np.exp(self.looks[..., 1:COVERED]).max(axis=-1) > 0.7
        return is_number

    @property
    def is_too_fine(self) -> bool:
        """Whether every second row or column has no number, as at half the true pitch."""
        return any(
            len(places) > 10 and len(set(places)) > 2 and abs(np.mean(places % 2) - 0.5) > 0.47
            for places in np.nonzero(self._is_number)
        )

    @property
    def is_legible(self) -> bool:
        """Whether most of what it shows is plain. A lattice that does not fit shows scraps."""
        chances = np.exp(self.looks)
        is_shown = chances[..., 0] + chances[..., COVERED:NO_CELL].sum(axis=-1) < SURE
        return bool(is_shown.sum() <= 2 * self._is_number.sum() + 2) and not self.is_too_fine


def sight(image: Image.Image, lattice: Lattice, ground: Floats | None = None) -> Sighting:
    sheet = sheet_of(image, lattice.grown(1))
    looks, thumbs = looks_of(sheet), cells_of(sheet, THUMB)
    # Gloss on a tile may pass for a faint sign, but a sign has edges.
    looks[smooth_cells(thumbs)] += _FOR_SMOOTH
    looks -= np.logaddexp.reduce(looks, axis=-1, keepdims=True)
    looks[_labels(looks)] = plainly(NO_CELL)
    seen = Sighting(lattice, sheet, thumbs, looks, ground)
    looks[seen.ringed_bare] = plainly(0)
    return seen


def _labels(looks: Floats) -> Mask:
    """The rows and columns that count up, as coordinates do and a game's numbers do not."""
    names = looks[..., :NO_CELL].argmax(axis=-1)
    is_label = np.zeros(names.shape, bool)
    for lines, marks in ((names, is_label), (names.T, is_label.T)):
        if lines.shape[1] >= len(_COUNTING):
            windows = sliding_window_view(lines, len(_COUNTING), axis=1)
            marks[((windows == _COUNTING).sum(axis=-1) >= len(_COUNTING) - 1).any(axis=1)] = True
    return is_label
