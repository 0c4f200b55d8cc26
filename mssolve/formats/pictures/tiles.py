"""What each cell of a lattice looks like, taken alone."""

import math

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mssolve.formats.pictures.lattice import Lattice
from mssolve.formats.pictures.network import Floats, Layer, log_chances
from mssolve.kernel import native
from mssolve.model import COVERED, FLAG

# The looks go on from the values of a position: 0 to 8, COVERED and FLAG. Look 0 is a blank.
# A cell is HIDDEN if a pointer or a mark lies over it.
MINE, QUESTION, WRONG_FLAG, WRITTEN_ZERO, NO_CELL, HIDDEN = range(11, 17)
LOOKS = "012345678.F*?xo !"
VALUES = np.array([*range(FLAG + 1), FLAG, COVERED, COVERED, 0], np.uint8)  # in a position
SURE = 0.9  # the chance at which a look is believed

FEATURES = native.SHEET_FEATURES  # of each pixel
SIDE, MARGIN = native.SHEET_SIDE, native.SHEET_MARGIN  # pixels that the network sees
LAYERS = (
    Layer(16, (4, 4), (2, 2)),
    Layer(32, (3, 3), (2, 2)),
    Layer(32, (3, 3), (1, 1)),
    Layer(64, (3, 3), (2, 2)),
    Layer(128, (3, 3), (3, 3)),
    Layer(len(LOOKS), (1, 1), (1, 1)),
)

_CELLS_AT_ONCE = 128  # which bounds the memory, and is no slower


def plainly(look: int) -> Floats:
    """The looks of a cell that leaves no doubt."""
    return np.where(np.arange(len(LOOKS)) == look, 0, -12).astype(np.float32)


def sheet_of(image: Image.Image, lattice: Lattice) -> Image.Image:
    """The cells at `SIDE` pixels each, with a margin. What is outside the picture is black."""
    left, top, right, bottom = lattice.box
    across, down = lattice.width * MARGIN / SIDE, lattice.height * MARGIN / SIDE
    x, y = math.floor(left - across), math.floor(top - down)
    part = image.crop((x, y, math.ceil(right + across) + 1, math.ceil(bottom + down) + 1))
    size = lattice.cols * SIDE + 2 * MARGIN, lattice.rows * SIDE + 2 * MARGIN
    box = left - across - x, top - down - y, right + across - x, bottom + down - y
    return part.resize(size, Image.Resampling.BICUBIC, box, reducing_gap=1.5)


def features(sheet: Image.Image) -> NDArray[np.int8]:
    """The colours, their detail squashed so that a faint edge counts, and each cell's ink."""
    found = np.empty((sheet.height, sheet.width, FEATURES), np.int8)
    native.sheet_features(np.asarray(sheet), found)
    return found


def looks_of(sheet: Image.Image) -> Floats:
    """The log of the chance of each look, as (rows, cols, looks)."""
    pixels = features(sheet)
    step = SIDE * max(1, _CELLS_AT_ONCE * SIDE // sheet.width)
    tops = range(0, sheet.height - 2 * MARGIN, step)
    bands = (pixels[top : top + step + 2 * MARGIN] * np.float32(1 / 64) for top in tops)
    return np.concatenate([log_chances("tiles", LAYERS, band) for band in bands])
