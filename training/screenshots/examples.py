"""Small boards in any skin and any surroundings, for the networks to learn from."""

from random import Random

import numpy as np
from PIL import Image

from mssolve.formats.pictures.lattice import Lattice
from mssolve.formats.pictures.tiles import HIDDEN, LOOKS, NO_CELL
from mssolve.formats.screenshot import PixelBox

from . import litter, scenes
from .hobbies import console, exercise
from .skins import any_skin, homemade, lineless, paper, terminal
from .sprites import BLACK, any_colour

MIX = {any_skin: 42, exercise: 24, homemade: 7, console: 17, terminal: 3, lineless: 5, paper: 2}
UNKNOWN = -100  # a label that PyTorch passes over


def _any_rows(blank: int, rng: Random) -> list[str]:
    """Cells that obey no rule, so that the network cannot learn to make numbers fit."""
    weights = [blank * rng.random(), *[1] * 8, blank * rng.random(), 1.6, 1.2, 0.4, 0.3, 0.1]
    return ["".join(rng.choices("012345678.F*?x ", weights, k=5)) for _ in range(5)]


def pictured(blank: int, rng: Random) -> tuple[Image.Image, Lattice, np.ndarray]:
    """A board of 5x5, and the look of each cell of it and round it. `blank` weighs the blanks."""
    skin, rows = rng.choices(list(MIX), list(MIX.values()))[0](rng), _any_rows(blank, rng)
    image, box = scenes.window(skin, rows, rng.randrange(10, 200), rng)
    if skin.writes_zeros:
        rows = [row.replace("0", "o") for row in rows]
    room = image.width + 3 * skin.side, image.height + 3 * skin.side
    desktop = scenes.clutter(room, skin.side, rng.choice([0, 3, 10]), rng)
    image, box = scenes.on_desktop(image, box, desktop, rng)
    litter.surround(image, box, skin, rng)
    if rng.random() < (0.4 if skin.shore else 0.02):
        litter.sprinkle(image, box, skin, rng)
    labels = np.pad(
        [[LOOKS.index(look) for look in row] for row in rows], 1, constant_values=NO_CELL
    )
    if rng.random() < 0.25:
        image, shares = litter.overlaid(image, box, rng)
        labels[1:-1, 1:-1][shares > 0.01] = UNKNOWN
        labels[1:-1, 1:-1][shares > 0.05] = HIDDEN
    if rng.random() < 0.04:
        image, labels[:] = scenes.clutter(room, skin.side, 20, rng), NO_CELL
    if rng.random() < 0.25:  # cut close to the grid
        spare = [
            round(skin.side * rng.choice([rng.uniform(-0.08, 0.1), rng.random()])) for _ in range(4)
        ]
        x, y = box.left - spare[0], box.top - spare[1]
        image = image.crop((x, y, box.right + spare[2], box.bottom + spare[3]))
        box = PixelBox(box.left - x, box.top - y, box.right - x, box.bottom - y)
    if rng.random() < 0.75:
        least = max(11.5, 6.5 / skin.digit_height)
        image, box = scenes.zoomed(image, box, least * 2.6 ** rng.random() ** 1.3 / skin.side, rng)
    if rng.random() < 0.12:  # dimmed, or behind a veil
        veil = Image.new("RGB", image.size, rng.choice([BLACK, any_colour(rng)]))
        image = Image.blend(image, veil, rng.uniform(0.2, 0.55))
    if rng.random() < (0.2 if skin.typed else 0.45):
        image = scenes.compressed(image, rng.randint(60, 92))

    lattice = Lattice.filling(box, 5, 5)
    scale, off = 1.0, [rng.gauss(0, 0.045 + 0.02 * bool(skin.typed)) for _ in range(2)]
    if rng.random() < 0.05:  # a lattice that does not fit has no cells
        scale, labels[:] = rng.choice([0.5, 0.5, 0.33, 2, 1, 1]), NO_CELL
        if scale == 1:
            off[rng.randrange(2)] = rng.uniform(0.35, 0.65)
    width, height = (size * scale * rng.gauss(1, 0.006) for size in lattice[2:4])
    lattice = Lattice(box.left + off[0] * width, box.top + off[1] * height, width, height, 5, 5)
    return image, lattice, labels
