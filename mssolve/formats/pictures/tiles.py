"""What each cell of a lattice looks like, taken alone."""

import math

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageFilter

from mssolve.formats.pictures.lattice import Lattice
from mssolve.formats.pictures.network import Floats, Layer, log_chances
from mssolve.model import COVERED, FLAG

# The looks go on from the values of a position: 0 to 8, COVERED and FLAG. Look 0 is a blank.
# A cell is HIDDEN if a pointer or a mark lies over it.
MINE, QUESTION, WRONG_FLAG, WRITTEN_ZERO, NO_CELL, HIDDEN = range(11, 17)
LOOKS = "012345678.F*?xo !"
VALUES = np.array([*range(FLAG + 1), FLAG, COVERED, COVERED, 0], np.uint8)  # in a position
SURE = 0.9  # the chance at which a look is believed

FEATURES = 7  # of each pixel
SIDE, MARGIN = 24, 8  # pixels of a cell, and around it, that the network sees
LAYERS = (
    Layer(16, (4, 4), (2, 2)),
    Layer(32, (3, 3), (2, 2)),
    Layer(32, (3, 3), (1, 1)),
    Layer(64, (3, 3), (2, 2)),
    Layer(128, (3, 3), (3, 3)),
    Layer(len(LOOKS), (1, 1), (1, 1)),
)

_CELLS_AT_ONCE = 128  # which bounds the memory, and is no slower
_NOISE = 90  # in sixths of a level: fainter ink is not raised to full strength
_SQUASHED = bytes(128 + int(127 * step / (abs(step) + 12)) for step in range(-128, 128))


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
    detail = ImageChops.subtract(sheet, sheet.filter(ImageFilter.BoxBlur(3)), offset=128)
    bands = [np.asarray(band) for band in sheet.split()]
    steps = np.frombuffer(detail.tobytes().translate(_SQUASHED), np.uint8).reshape(
        -1, sheet.width, 3
    )
    levels = np.stack([*bands, *steps.transpose(2, 0, 1), _ink(bands)], axis=-1)
    less_128: NDArray[np.int8] = (levels ^ 128).view(np.int8)
    return less_128


def _ink(bands: list[NDArray[np.uint8]]) -> NDArray[np.uint8]:
    """From 128 on a cell's ground to 255 on its sign, whatever their colours are."""
    inside = np.s_[MARGIN:-MARGIN, MARGIN:-MARGIN]
    rows, cols = (length // SIDE for length in bands[0].shape)
    apart = np.zeros((rows, SIDE, cols * SIDE), np.int16)
    for band, weight in zip(bands, (2, 3, 1), strict=True):
        levels = band[inside].reshape(apart.shape).astype(np.int16)
        some = levels.reshape(rows, SIDE, cols, SIDE)[:, 4:-2:3, :, 4:-2:3].swapaxes(1, 2)
        grounds = np.sort(some.reshape(rows, 1, cols, -1))[..., some[0, 0].size // 2]
        apart += weight * abs(levels - grounds.repeat(SIDE, axis=-1))
    most = apart[:, 5:-5].max(axis=1).reshape(rows, 1, cols, SIDE)[..., 5:-5].max(axis=-1)
    gains = (np.float32(127) / (most + np.float32(_NOISE))).repeat(SIDE, axis=-1)
    ink = np.full_like(bands[0], 128)
    ink[inside] += np.minimum(apart * gains, 127).astype(np.uint8).reshape(rows * SIDE, -1)
    return ink


def looks_of(sheet: Image.Image) -> Floats:
    """The log of the chance of each look, as (rows, cols, looks)."""
    pixels = features(sheet)
    step = SIDE * max(1, _CELLS_AT_ONCE * SIDE // sheet.width)
    tops = range(0, sheet.height - 2 * MARGIN, step)
    bands = (pixels[top : top + step + 2 * MARGIN] * np.float32(1 / 64) for top in tops)
    return np.concatenate([log_chances("tiles", LAYERS, band) for band in bands])
