"""Fit the network that names cells: python -m training.screenshots.fit_tiles

With --again it starts from the stored network, and runs only the last round. Install many
fonts first, such as Debian's fonts-liberation, fonts-roboto, fonts-hack and fonts-noto-color-emoji.
"""

import sys
from random import Random

import numpy as np
from PIL import Image, ImageDraw

from mssolve.formats.pictures.lattice import Lattice
from mssolve.formats.pictures.tiles import (
    FEATURES,
    LAYERS,
    LOOKS,
    MARGIN,
    NO_CELL,
    SIDE,
    features,
    sheet_of,
)
from mssolve.formats.screenshot import PixelBox

from . import glyphs, scenes
from .skins import any_skin, console, exercise, homemade, lineless, paper, terminal
from .sprites import BLACK, WHITE, Skin, any_colour, contrasting, near

ROUNDS = [  # seeds, steps, rate
    (range(6000), 3000, 5e-3),
    (range(6000, 25_000), 12_000, 3e-3),
    (range(25_000, 47_000), 16_000, 2e-3),
    (range(47_000, 69_000), 12_000, 8e-4),
]
MIX = {any_skin: 52, exercise: 12, homemade: 11, console: 9, terminal: 8, lineless: 6, paper: 2}
BATCH, PATCH = 32, 4
Example = tuple[np.ndarray, np.ndarray]


def _any_rows(rng: Random) -> list[str]:
    """Cells that obey no rule, so that the network cannot learn to make numbers fit."""
    blank = rng.choice([3, 3, 3, 10, 60])
    weights = [blank * rng.random(), *[1] * 8, blank * rng.random(), 1.6, 1.2, 0.4, 0.3, 0.1]
    return ["".join(rng.choices(LOOKS.replace("o", ""), weights, k=5)) for _ in range(5)]


def _litter(image: Image.Image, box: PixelBox, skin: Skin, rng: Random) -> None:
    """Particles and a pointer on the board, and coordinates beside it."""
    pen, side = ImageDraw.Draw(image), skin.side

    def somewhere() -> tuple[float, float]:
        return rng.uniform(box.left, box.right), rng.uniform(box.top, box.bottom)

    if rng.random() < (0.4 if skin.shore else 0.02):
        for _ in range(rng.randint(3, 35)):
            circle = (*somewhere(), side * rng.uniform(0.05, 0.24))
            pen.regular_polygon(circle, 4, rng.randrange(90), near(rng, skin.covered.fill, 5))
    if rng.random() < 0.1:
        (x, y), size = somewhere(), side * rng.uniform(0.3, 0.7)
        pen.polygon([(x, y), (x, y + size), (x + 0.7 * size, y + 0.7 * size)], WHITE, BLACK)
    if rng.random() < 0.06:
        face = glyphs.font(rng.choice(glyphs.fonts()), round(side * rng.uniform(0.4, 0.7)))
        ink, first = contrasting(rng, skin.page), rng.randrange(9)
        for place in range(5):
            along, text = (place + 0.5) * side, str(first + place)
            pen.text((box.left + along, box.top - side / 2), text, ink, face, "mm")
            pen.text((box.left - side / 2, box.top + along), text, ink, face, "mm")
    elif skin.covered.fill == skin.page and rng.random() < 0.6:
        _type_around(pen, box, skin, rng)


def _type_around(pen: ImageDraw.ImageDraw, box: PixelBox, skin: Skin, rng: Random) -> None:
    """What a terminal prints next to its board: a frame, coordinates or a prompt."""
    face = glyphs.font(skin.font or "", round(1.37 * skin.digit_height * skin.side))
    ink, (width, height) = contrasting(rng, skin.page, least=90), (box.width / 5, box.height / 5)
    if rng.random() < 0.35:
        x, y = width * rng.uniform(0.05, 0.8), height * rng.uniform(0.2, 0.6)
        frame = box.left - x, box.top - y, box.right + x, box.bottom + y
        pen.rectangle(frame, None, ink, rng.randint(1, 3))
        return
    letters = rng.choice(["ABCDEGHIJKLMN", "abcdeghijklmn"])  # an F is a flag wherever it is
    for place in range(5):
        x, y = box.left + (place + 0.5) * width, box.top + (place + 0.5) * height
        pen.text((x, box.top - height / 2), rng.choice(letters), ink, face, "mm")
        label = rng.choice([*letters, *map(str, range(9, 20))])
        pen.text((box.left - width / 2, y), label, ink, face, "mm")
    if rng.random() < 0.5:
        pen.text((box.left, box.bottom + height / 2), scenes.words(rng, 3), ink, face, "lm")


def example(seed: int) -> Example:
    """A sheet of 7x7 cells, the outer ring off the board, and the look of each."""
    rng = Random(seed)
    skin, rows = rng.choices(list(MIX), list(MIX.values()))[0](rng), _any_rows(rng)
    image, box = scenes.window(skin, rows, rng.randrange(10, 200), rng)
    if skin.writes_zeros:
        rows = [row.replace("0", "o") for row in rows]
    room = image.width + 3 * skin.side, image.height + 3 * skin.side
    desktop = scenes.clutter(room, skin.side, rng.choice([0, 3, 10]), rng)
    image, box = scenes.on_desktop(image, box, desktop, rng)
    _litter(image, box, skin, rng)
    labels = np.pad(
        [[LOOKS.index(look) for look in row] for row in rows], 1, constant_values=NO_CELL
    )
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
        least = max(11.5, 6 / skin.digit_height)
        image, box = scenes.zoomed(image, box, least * 2.6 ** rng.random() ** 1.5 / skin.side, rng)
    if rng.random() < 0.12:  # dimmed, or behind a veil
        veil = Image.new("RGB", image.size, rng.choice([BLACK, any_colour(rng)]))
        image = Image.blend(image, veil, rng.uniform(0.2, 0.55))
    if rng.random() < (0.2 if skin.typed else 0.45):
        image = scenes.compressed(image, rng.randint(60, 92))

    lattice = Lattice.filling(box, 5, 5)
    scale, off = 1.0, [rng.gauss(0, 0.045) for _ in range(2)]
    if rng.random() < 0.05:  # a lattice that does not fit has no cells
        scale, labels[:] = rng.choice([0.5, 0.5, 0.33, 2, 1, 1]), NO_CELL
        if scale == 1:
            off[rng.randrange(2)] = rng.uniform(0.35, 0.65)
    width, height = (size * scale * rng.gauss(1, 0.006) for size in lattice[2:4])
    lattice = Lattice(box.left + off[0] * width, box.top + off[1] * height, width, height, 5, 5)
    return features(sheet_of(image, lattice.grown(1))), labels


def fit_to(examples: list[Example], network, steps: int, rate: float) -> None:
    import torch

    from .fitting import fit

    rng, span = Random(0), PATCH * SIDE + 2 * MARGIN

    def loss_of_batch() -> torch.Tensor:
        patches, looks = [], []
        for sheet, labels in rng.sample(examples, BATCH):
            row, col = (rng.choice([0, 1, 1, 2, 2, 3]) for _ in range(2))
            patch = sheet[row * SIDE :, col * SIDE :][:span, :span]
            if rng.random() < 0.15:
                order = rng.sample(range(3), 3)
                patch = patch[..., [*order, *(3 + channel for channel in order), 6]]
            patches.append(patch)
            looks.append(labels[row : row + PATCH, col : col + PATCH])
        batch = torch.from_numpy(np.stack(patches)).permute(0, 3, 1, 2).float().mul_(1 / 64)
        return torch.nn.functional.cross_entropy(network(batch), torch.from_numpy(np.stack(looks)))

    fit(network, loss_of_batch, steps, rate)


if __name__ == "__main__":
    from .fitting import build, load, store

    network, examples, is_again = build(LAYERS, FEATURES), [], "--again" in sys.argv
    for seeds, steps, rate in ROUNDS[-is_again:]:
        examples += map(example, seeds)
        if is_again:
            load(network, "tiles", np.stack([sheet for sheet, _ in examples[:200]]) / 64)
        fit_to(examples, network, steps, rate)
    store(network, "tiles")
