"""Screenshots of games, clean or spoilt as real ones are."""

from io import BytesIO
from random import Random
from typing import NamedTuple

import pytest
from PIL import Image, ImageDraw
from screenshots import glyphs, scenes, skins, spoiling

from mssolve import Game, formats
from mssolve.formats.screenshot import PixelBox

ROWS = [
    "0001.....",
    "0001F2...",
    "000112...",
    "000001...",
    "111001...",
    "..1112...",
    ".........",
    ".........",
]  # a size that no preset has
FLAGGED = [*ROWS[:5], ".F1112...", *ROWS[6:]]
SQUARE = [*FLAGGED, "." * 9]
UNFLAGGED = [row.replace("F", ".") for row in ROWS]


@pytest.fixture(autouse=True)
def same_fonts_everywhere(monkeypatch):
    """Import it to draw in Pillow's own font, which the networks were not fitted on."""
    monkeypatch.setattr(glyphs, "fonts", lambda *words: [""])
    monkeypatch.setattr(glyphs, "icons", lambda kind: [])


def saved(image, kind="PNG", **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def window(rows=ROWS, mines=12, family=skins.classic, cell=24):
    rng = Random(2 if family is skins.lawn else 5)  # a lawn in its usual colours
    skin = family(rng)
    return scenes.zoomed(*scenes.window(skin, rows, mines, rng), cell / skin.side, rng)


def terminal(rows, covered="#", zero="0", flag="F", *, labels=False, width=22):
    image = Image.new("RGB", (500, 400), (40, 10, 30))
    pen, face = ImageDraw.Draw(image), glyphs.font("", 19)
    lines = [row.translate(str.maketrans(".0F", covered + zero + flag)) for row in rows]
    if labels:
        lines = [" 012345678", *(f"{at}{line}" for at, line in enumerate(lines))]
    for row, line in enumerate(lines):
        for col, sign in enumerate(line):
            pen.text((60 + width * col, 60 + 23 * row), sign, (220, 220, 220), face, "mm")
    return image


def tiled(rows, colours, zero="", flag=""):
    """Flat tiles on a white page, as a style sheet draws them. `colours` are by sign or by cell."""
    image = Image.new("RGB", (400, 380), "white")
    pen, face = ImageDraw.Draw(image), glyphs.font("", 22)
    for row, line in enumerate(rows):
        for col, sign in enumerate(line):
            x, y = 40 + 34 * col, 50 + 34 * row
            fill = colours.get((row, col)) or colours.get(sign)
            fill = fill or (colours["."] if sign == "F" else "#e4e4e4")
            pen.rectangle((x + 1, y + 1, x + 32, y + 32), fill)
            if sign not in ".0F" or sign in (zero, flag):
                pen.text(
                    (x + 17, y + 17), sign, colours.get((row, col, "ink"), "black"), face, "mm"
                )
    return image


def read(image, **settings):
    return formats.read(saved(image, "BMP"), **settings)


def is_read(image, rows):
    position = read(image).position
    return (position.lines(), position.unsure) == (rows, set())


class Spoilt(NamedTuple):
    data: bytes  # a PNG. The reader may refuse it with an `InputError`
    box: PixelBox  # of the whole grid, which may reach outside the picture
    side: float

    def offset(self, seen: PixelBox) -> tuple[int, int]:
        """The game's cell that is read as (0, 0), given `formats.read(data).screenshot.box`.

        Only the reader can say whether a row that the crop cuts through is in view.
        """
        down, across = seen.top - self.box.top, seen.left - self.box.left
        return round(down / self.side), round(across / self.side)


def spoilt_picture(game: Game, rng: Random) -> Spoilt:
    """The game's position and counter in some skin, cropped or under a pointer or both.

    The board should be 9x9 or more, and of no size that a crop on all sides turns into a preset's.
    """
    skin, side = skins.any_skin(rng), rng.uniform(18, 30)
    window = scenes.window(skin, game.position.lines(), game.layout.mines, rng)
    image, box = scenes.zoomed(*window, side / skin.side, rng)
    pointed, cropped = spoiling.pointed, spoiling.cropped
    for spoil in rng.choice([[pointed], [cropped], [pointed, cropped]]):
        image, box = spoil(image, box, side, rng)
    return Spoilt(saved(image, compress_level=1), box, side)
