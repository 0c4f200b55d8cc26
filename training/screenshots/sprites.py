"""What a skin is, and how it draws a board."""

from dataclasses import dataclass, replace
from functools import cache
from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from . import glyphs

Colour = tuple[int, ...]
Stamp = tuple[Image.Image, Colour | Image.Image, float]  # a mask, its paint and its height
BLACK, WHITE = (0, 0, 0), (255, 255, 255)
COVERED_LOOKS = ".F?"


def mixed(one: Colour, other: Colour, share: float) -> Colour:
    return tuple(round(a + (b - a) * share) for a, b in zip(one, other, strict=True))


def near(rng: Random, colour: Colour, spread: float) -> Colour:
    return tuple(min(255, max(0, round(c + rng.uniform(-spread, spread)))) for c in colour)


def any_colour(rng: Random) -> Colour:
    vivid = tuple(rng.randrange(256) for _ in range(3))
    return mixed(vivid, (rng.randrange(256),) * 3, rng.choice([0, rng.random(), 0.95]))


def _contrast(one: Colour, other: Colour) -> float:
    """Mostly of brightness, which survives compression."""
    step = np.subtract(one, other)
    return abs(step @ (0.3, 0.6, 0.1)) + np.ptp(step) / 8


def contrasting(
    rng: Random, ground: Colour, wish: Colour | None = None, *, grey: bool = False, least: int = 45
) -> Colour:
    """`wish` if it stands out from `ground`, else some colour that does."""
    colour = wish or ground
    while _contrast(colour, ground) < least:
        colour = (rng.randrange(256),) * 3 if grey else any_colour(rng)
    return colour


@dataclass(frozen=True)
class Face:
    """An empty cell. Lengths are shares of its side."""

    fill: Colour
    gap: float = 0  # all round, in `line_colour`
    radius: float = 0
    outline: Colour | None = None
    line: float = 0  # along the top and the left
    line_colour: Colour = BLACK
    bevel: float = 0
    light: Colour = WHITE
    dark: Colour = BLACK
    slope: float = 0  # how much darker the bottom is than the top
    glow: float = 0  # how much darker the rim is than the middle
    checker: float = 0  # how much darker every second cell is
    grain: float = 0


@dataclass(frozen=True)
class Skin:
    covered: Face
    opened: Face
    inks: list[Colour]
    page: Colour
    font: str | None  # `None` for blocky digits
    digit_height: float
    side: int = 32
    classic_flag: bool = False
    cloth: Colour = (250, 0, 0)
    pole: Colour = BLACK
    flagged: Colour | None = None  # the fill under a flag
    ball: Colour = BLACK
    spikes: int = 8
    ball_is_covered: bool = False
    tinted: bool = False  # each number has a fill of its own
    merged: bool = False  # covered cells join into one shape
    shore: Colour | None = None  # a line between covered and opened cells
    shadow: float = 0  # that covered cells throw on opened ones
    sweep: float = 0  # how much the light changes across the board
    framed: bool = True
    header: str = "lamps"  # or "plain" or "fraction": the kind of counter
    aspect: float = 1  # a cell's width over its height
    lift: float = 0  # of its sign, above the middle
    nudge: float = 0  # of its sign, to the left
    fence: str = ""  # the characters to the left of each cell, to its right, and above it
    fenced: str | None = None  # the looks that have a fence, if not all
    typed: tuple[tuple[str, str, Colour], ...] = ()  # looks that are characters, and their inks
    has_emoji: bool = False  # for flags and mines

    @property
    def writes_zeros(self) -> bool:
        return any(sign == "0" for _, sign, _ in self.typed)


def _draw_face(face: Face, side: int, is_odd: bool) -> Image.Image:
    y, x = np.mgrid[:side, :side].astype(np.float32) + 0.5
    half, radius = side / 2, face.radius * side
    beyond = [abs(along - half) - (half - face.gap * side - radius) for along in (x, y)]
    depth = radius - np.hypot(*np.maximum(beyond, 0)) - np.minimum(np.maximum(*beyond), 0)
    rim = (((x - half) ** 4 + (y - half) ** 4) / half**4).clip(0, 1)
    light = 1 - face.slope * ((y + 0.3 * x) / side - 0.5) - face.glow * rim - face.checker * is_odd
    pixels = light[..., None] * face.fill
    if face.grain:
        pixels += np.random.default_rng(side).normal(0, face.grain, (side, side, 1))

    def paint(cover: np.ndarray, colour: Colour) -> None:
        pixels[...] += cover.clip(0, 1)[..., None] * (colour - pixels)

    if face.bevel:
        bevel = (face.bevel * side - depth + 0.5).clip(0, 1)
        paint(bevel * (x + y < side), face.light)
        paint(bevel * (x + y > side), face.dark)
    if face.outline:
        paint(0.04 * side + 0.5 - depth, face.outline)
    paint(0.5 - depth, face.line_colour)
    if face.line:
        paint(face.line * side - np.minimum(x, y) + 0.5, face.line_colour)
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


def _marks(skin: Skin, rng: Random) -> dict[str, list[Stamp]]:
    """What is stamped on each look."""
    face, weight = skin.font or rng.choice(glyphs.fonts("Bold")), rng.choice([0, 0, 0, 1, 2])
    digits = {d: glyphs.letter(d, face, weight) for d in "12345678"}
    if skin.font is None:
        digits = glyphs.blocky_digits(rng)
    height, spread = skin.digit_height, rng.choice([0, 15, 40])
    marks = {
        digit: [
            (mask, contrasting(rng, skin.opened.fill, near(rng, ink, spread), least=22), height)
        ]
        for (digit, mask), ink in zip(digits.items(), skin.inks, strict=True)
    }
    tall = min(0.84, max(0.4, height * rng.uniform(0.85, 1.35)))
    cloth, pole = glyphs.flag(rng, classic=skin.classic_flag)
    marks["F"] = [(pole, skin.pole, tall), (cloth, skin.cloth, tall)]
    ball, glint = glyphs.mine(rng, spikes=skin.spikes and rng.choice([8, 8, 8, 6, 12, 16, 0]))
    marks["*"] = [(ball, skin.ball, min(tall * 1.05, 0.75)), (glint, WHITE, tall)]
    if skin.font and skin.spikes and rng.random() < 0.45:
        shape = rng.choice([glyphs.star(rng)] * 5 + glyphs.icons("mine"))
        marks["*"] = [(shape, skin.ball if rng.random() < 0.8 else any_colour(rng), tall)]
    if skin.font and not skin.classic_flag and rng.random() < 0.2:
        marks["F"] = [(rng.choice([cloth, *glyphs.icons("flag")]), skin.cloth, tall)]
    ink = contrasting(rng, skin.covered.fill, rng.choice([BLACK, WHITE, skin.pole]))
    marks["?"] = [(glyphs.letter("?", face, weight), ink, height)]
    if rng.random() < 0.15:  # where a no-guess game says to start
        marks["?"] = [(glyphs.cross(rng), near(rng, (20, 150, 20), 30), rng.uniform(0.4, 0.7))]
    if rng.random() < 0.02:  # a dot on each zero
        marks["0"] = [(glyphs.letter("·", face, weight), marks["1"][0][1], height)]
    under = rng.choice([marks["*"], marks["*"], marks["*"], marks["F"], []]) if skin.spikes else []
    marks["x"] = [*under, (glyphs.cross(rng), near(rng, (235, 20, 20), 20), 0.75)]
    if skin.ball_is_covered and rng.random() < 0.15:
        marks["F"] = marks["*"] + marks["F"]
    marks[" "] = [
        (glyphs.letter(rng.choice("9999AEHKMNRWYaekmnw&%@="), face), skin.inks[0], height)
    ]
    if rng.random() < 0.3:
        marks[" "] = [(rng.choice([marks[" "][0][0], *glyphs.icons("other")]), skin.inks[0], tall)]
    if skin.fence:  # a lattice of half the width has rules for cells
        marks[" "] = rng.choice([marks[" "], [(glyphs.letter("|", face), skin.inks[0], height)]])
    for look, kind in ("F", "flag"), ("*", "mine"):
        if skin.has_emoji and (pictures := glyphs.emoji(kind)):
            picture = rng.choice(pictures)
            marks[look] = [(picture.getchannel("A"), picture.convert("RGB"), tall)]
    for look, sign, ink in skin.typed:
        marks[look] = [(glyphs.letter(sign, face, weight), ink, height)]
    return marks


def _face(
    skin: Skin, look: str, stamps: list, is_special: bool, dims_mines: bool, rng: Random
) -> tuple:
    """A cell's background, and what is stamped on it."""
    is_covered = look in COVERED_LOOKS or (look in "*x" and skin.ball_is_covered)
    face = skin.covered if is_covered else skin.opened
    if look == "F" and skin.flagged:
        face = replace(face, fill=skin.flagged)
    elif look == "*" and skin.font and skin.spikes and dims_mines and not is_special:
        face = replace(face, fill=mixed(face.fill, (128, 128, 128), 0.8))
    elif look in "12345678" and skin.tinted:
        face = replace(face, fill=mixed((220, 250, 195), (250, 120, 110), (int(look) - 1) / 7))
    elif look == "*" and not skin.spikes:
        face = replace(face, fill=near(rng, any_colour(rng), 60))
        stamps = [(stamps[0][0], mixed(face.fill, BLACK, 0.35), 0.5)]
    elif look == "x" and not skin.spikes:
        face = skin.covered
    elif is_special:  # the mine that went off, or the cell under the pointer
        fill = near(rng, (250, 40, 40), 60) if look in "*F" else mixed(face.fill, WHITE, 0.25)
        face = replace(face, fill=fill)
    return face, stamps


def draw_board(skin: Skin, rows: list[str], rng: Random) -> Image.Image:
    """`rows` are in the symbols of `LOOKS`; a space is a cell with some other sign on it."""
    side, marks = skin.side, _marks(skin, rng)
    shift = [rng.gauss(0.01, 0.025) * side for _ in range(2)]
    stretch, is_crisp = rng.uniform(0.9, 1.12), side <= 20 and rng.random() < 0.5
    stretch, shift = (
        stretch / skin.aspect,
        np.subtract(shift, [skin.nudge * side, skin.lift * side]),
    )
    outline = rng.choice([BLACK, WHITE]) if rng.random() < 0.08 else None
    shaded = rng.choice(["", "", "*", "*F", "*F12345678"]) if skin.font else ""
    shade = rng.uniform(0.3, 0.6) + 0.3 * skin.ball_is_covered
    dims_mines = rng.random() < 0.25
    face_of = cache(lambda face, is_odd: _draw_face(face, side, is_odd))

    @cache
    def sprite(look: str, is_odd: bool, is_special: bool) -> Image.Image:
        face, stamps = _face(skin, look, marks.get(look, []), is_special, dims_mines, rng)
        tile = face_of(face, is_odd).copy()
        for mask, colour, height in stamps:
            high = round(height * side * 4 / 3)
            small = mask.resize((round(high * stretch), high), Image.Resampling.BOX)
            if is_crisp and height > 0.55 and skin.font is None:
                small = small.point(lambda level: 255 * (level > 110))
            corner = round((side - small.width) / 2 + shift[0]), round((side - high) / 2 + shift[1])
            if outline and side > 24:
                tile.paste(outline, corner, small.filter(ImageFilter.MaxFilter(3)))
            is_plain = isinstance(colour, tuple)
            paint = Image.new("RGB", small.size, colour) if is_plain else colour.resize(small.size)
            for _ in range(2 * (look in shaded)):
                light_unevenly(paint, shade * (0.5 if look.isdigit() else 1), rng)
            tile.paste(paint, corner, small)
        return tile

    board = Image.new("RGB", (side * len(rows[0]), side * len(rows)))
    hovered = rng.randrange(len(rows) * 2), rng.randrange(len(rows[0]))
    for row, line in enumerate(rows):
        for col, look in enumerate(line):
            is_odd = bool(skin.covered.checker and (row + col) % 2)
            is_special = (row, col) == hovered or (look == "*" and rng.random() < 0.2)
            board.paste(sprite(look, is_odd, is_special), (col * side, row * side))
    _draw_joints(board, skin, rows, rng)
    if skin.sweep:
        light_unevenly(board, skin.sweep, rng)
    board = board.resize((round(board.width * skin.aspect), board.height))
    if skin.fence:
        _draw_fences(board, skin, rows, rng)
    return board


def _draw_fences(board: Image.Image, skin: Skin, rows: list[str], rng: Random) -> None:
    """As in [1][2], or in a table of | and -."""
    pen, (left, right, above) = ImageDraw.Draw(board), skin.fence
    path = (skin.font or "") if skin.fence.isascii() else glyphs.fonts("DejaVuSansMono")[0]
    face = glyphs.font(path, round(1.37 * skin.digit_height * skin.side))
    width, ink = skin.side * skin.aspect, contrasting(rng, skin.page, grey=rng.random() < 0.7)
    reach = width / 2 if left == right else min(face.getlength("8"), width / 3)
    for row, line in enumerate(rows):
        for col, look in enumerate(line):
            if skin.fenced is None or look in skin.fenced:
                x, y = (col + 0.5) * width, (row + 0.5) * skin.side
                pen.text((x - reach, y), left, ink, face, "mm")
                pen.text((x + reach, y), right, ink, face, "mm")
                for step in range(8) if above != " " else ():
                    place = x + (step % 4 - 2) * width / 4, y + (step // 4 - 0.5) * skin.side
                    pen.text(place, above if step % 4 else "+┼"[above == "─"], ink, face, "mm")


def _draw_joints(board: Image.Image, skin: Skin, rows: list[str], rng: Random) -> None:
    """What depends on two cells side by side."""
    pen, side = ImageDraw.Draw(board, "RGBA"), skin.side
    thick, inside = max(1, round(side * rng.uniform(0.05, 0.1))), rng.choice([0, 0, 0.5, 1])
    for row, line in enumerate(rows):
        for col, look in enumerate(line):
            for is_beside in (True, False):
                if not (col if is_beside else row):
                    continue
                before = line[col - 1] if is_beside else rows[row - 1][col]
                pair = before in COVERED_LOOKS, look in COVERED_LOOKS
                inset = 0.0
                if skin.shore and pair[0] != pair[1]:
                    start = -thick * (inside if pair[0] else 1 - inside)
                    end, colour = start + thick, skin.shore
                elif skin.shadow and pair == (True, False):
                    start, end, colour = 0, 2 * thick, (0, 0, 20, round(255 * skin.shadow))
                elif skin.merged and all(pair):
                    start, end, colour = -side / 4, side / 4, skin.covered.fill
                    inset = skin.covered.gap * side
                    if before + look != "..":
                        continue
                else:
                    continue
                x0, x1, y0, y1 = start, end - 1, inset, side - inset - 1
                if not is_beside:
                    x0, x1, y0, y1 = y0, y1, x0, x1
                x, y = col * side, row * side
                pen.rectangle((x + x0, y + y0, x + x1, y + y1), colour)


def light_unevenly(image: Image.Image, sweep: float, rng: Random) -> None:
    """Shade or brighten it unevenly."""
    levels = bytes(round(255 * sweep * rng.random() ** 2) for _ in range(9))
    mask = Image.frombytes("L", (3, 3), levels).resize(image.size, Image.Resampling.BILINEAR)
    image.paste(rng.choice([BLACK, BLACK, WHITE]), mask=mask)
