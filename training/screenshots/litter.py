"""What lies round the board of an example, and over it."""

from random import Random

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageOps

from mssolve.formats.screenshot import PixelBox

from . import glyphs, scenes, spoiling
from .sprites import BLACK, WHITE, Skin, any_colour, contrasting, mixed, near

CELLS = 5  # along a side of the board


def surround(image: Image.Image, box: PixelBox, skin: Skin, rng: Random) -> None:
    pen = ImageDraw.Draw(image)
    if skin.font and skin.header == "fraction" and skin.typed and not skin.opened.gap:
        _type_around(pen, box, skin, rng)
        if rng.random() < 0.4:
            _put_cursor(image, box, skin, rng)
    elif not skin.framed and rng.random() < 0.35:
        _put_in_a_window(image, box, rng)
    elif rng.random() < 0.08:
        _label(pen, box, skin, (0.5, 0.5), rng)


def _label(
    pen: ImageDraw.ImageDraw, box: PixelBox, skin: Skin, away: tuple[float, float], rng: Random
) -> None:
    """Coordinates, so many cells `away`. Single digits look just like cells, so there are none."""
    width, height = box.width / CELLS, box.height / CELLS
    face = glyphs.font(skin.font or "", round(1.37 * skin.digit_height * skin.side))
    ink = contrasting(rng, skin.page, rng.choice([skin.ball, any_colour(rng)]), least=70)
    letters = rng.choice(["ABCDEGHIJKLN", "abcdeghijkln"])  # an F is a flag wherever it is
    across, down = (rng.choice([letters, [*map(str, range(9, 30))]]) for _ in range(2))
    for place in range(CELLS):
        x, y = box.left + (place + 0.5) * width, box.top + (place + 0.5) * height
        pen.text((x, box.top - away[1] * height), rng.choice(across), ink, face, "mm")
        pen.text((box.left - away[0] * width, y), rng.choice(down), ink, face, "mm")


def _type_around(pen: ImageDraw.ImageDraw, box: PixelBox, skin: Skin, rng: Random) -> None:
    """What a terminal prints next to its board: a frame, coordinates, rules and prompts."""
    face = glyphs.font(skin.font or "", round(1.37 * skin.digit_height * skin.side))
    ink = contrasting(rng, skin.page, rng.choice([skin.ball, any_colour(rng)]), least=70)
    height, letter, kind = box.height / CELLS, face.getlength("8"), rng.random()
    left, right = box.left - letter * rng.choice([0.5, 1]), box.right + letter * 0.5
    above, below = box.top - height / 2, box.bottom + height / 2
    if kind < 0.2:
        near_by = rng.uniform(0.1, 0.5) * height
        frame = left, box.top - near_by, right + letter * rng.random(), box.bottom + near_by
        pen.rectangle(frame, None, ink, rng.randint(1, 3))
    elif kind < 0.4:
        rule, wall = rng.choice(["-|", "-|", "=|", "_|"])
        for y in [above, below][: rng.randint(1, 2)]:
            pen.text((left, y), rule * round((right - left) / letter), ink, face, "lm")
        for x in [left, right][: rng.randint(0, 2)]:
            for row in range(CELLS):
                pen.text((x, above + (row + 1) * height), wall, ink, face, "mm")
    else:
        if is_labelled := kind < 0.65:
            _label(pen, box, skin, (rng.choice([0.5, 0.5, 1]) / min(skin.aspect, 1), 0.5), rng)
        for y in [below, above][: 2 - is_labelled]:
            text = f"{scenes.words(rng, 2)}: {rng.randrange(100)} {scenes.words(rng, 1)}".lower()
            start = box.left + letter * rng.randint(-3, 1)
            pen.text((start, y), text * (rng.random() < 0.6), ink, face, "lm")


def _put_in_a_window(image: Image.Image, box: PixelBox, rng: Random) -> None:
    """A board that fills a window, with bars above and below, on a smooth desktop."""
    board, cell = image.crop(box), box.height / CELLS
    ground = rng.choice([WHITE, any_colour(rng), any_colour(rng)])
    tints = bytes(level for _ in range(9) for level in near(rng, ground, 30 * (ground != WHITE)))
    image.paste(Image.frombytes("RGB", (3, 3), tints).resize(image.size))
    pen, bar = ImageDraw.Draw(image), rng.choice([WHITE, (230, 230, 230), any_colour(rng)])
    rim, above = rng.choice([0, 1, 1, 3, 6]), cell * rng.uniform(0.5, 1.6)
    below = rng.choice([rim, rim, cell * rng.uniform(0.5, 1.2)])
    window = box.left - rim, box.top - above, box.right + rim - 1, box.bottom + below - 1
    pen.rectangle(window, bar, mixed(bar, BLACK, rng.random()))
    face = glyphs.font(rng.choice(glyphs.fonts()), max(8, round(above * rng.uniform(0.3, 0.55))))
    ink = contrasting(rng, bar, BLACK, grey=True, least=90)
    for y in [box.top - above / 2, box.bottom + below / 2][: 1 + (below > 12)]:
        pen.text(
            (rng.uniform(box.left, box.right - 3 * cell), y), scenes.words(rng, 1), ink, face, "lm"
        )
    pen.text((box.right - 6, box.top - above / 2), rng.choice(["_  o  x", ""]), ink, face, "rm")
    image.paste(board, (round(box.left), round(box.top)))


def _put_cursor(image: Image.Image, box: PixelBox, skin: Skin, rng: Random) -> None:
    """A terminal's, which swaps or changes the colours of one cell, or of its middle character."""
    width, height = box.width / CELLS, box.height / CELLS
    x, y = box.left + width * (rng.randrange(CELLS) + 0.5), box.top + height * rng.randrange(CELLS)
    half = rng.choice([width, min(width, height / 2)]) / 2
    place = round(x - half), round(y), round(x + half), round(y + height)
    ground = Image.new("RGB", image.crop(place).size, image.getpixel((place[0] + 1, place[1])))
    ink = ImageOps.autocontrast(ImageChops.difference(image.crop(place), ground).convert("L"))
    fill = contrasting(rng, skin.page, rng.choice([skin.ball, any_colour(rng)]))
    image.paste(fill, place)
    image.paste(contrasting(rng, fill, rng.choice([skin.page, WHITE])), place, ink)


def sprinkle(image: Image.Image, box: PixelBox, skin: Skin, rng: Random) -> None:
    """The bits of grass that fly when a cell of Google's game opens."""
    pen = ImageDraw.Draw(image)
    for _ in range(rng.randint(3, 35)):
        x, y = rng.uniform(box.left, box.right), rng.uniform(box.top, box.bottom)
        circle = x, y, skin.side * rng.uniform(0.05, 0.24)
        pen.regular_polygon(circle, 4, rng.randrange(90), near(rng, skin.covered.fill, 5))


def overlaid(image: Image.Image, box: PixelBox, rng: Random) -> tuple[Image.Image, np.ndarray]:
    """With pointers or marks, and the share of the middle of each cell that they hide."""
    spoilt = image
    for spoil in rng.choices([spoiling.pointed, spoiling.marked], [3, 1], k=rng.randint(1, 3)):
        spoilt, _ = spoil(spoilt, box, box.height / CELLS, rng)
    changed = (
        ImageChops.difference(spoilt, image).convert("L").point(lambda step: 255 * (step > 12))
    )
    shares = np.asarray(changed.resize((8 * CELLS,) * 2, Image.Resampling.BOX, box)) / 255
    return spoilt, shares.reshape(CELLS, 8, CELLS, 8)[:, 1:-1, :, 1:-1].mean(axis=(1, 3))
