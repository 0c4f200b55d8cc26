"""Digits, flags and mines as masks, in as many hands as possible."""

import cmath
import math
from functools import cache
from itertools import pairwise, product
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw, ImageFont, ImageOps

CANVAS = 64
FONT_FOLDER = Path("/usr/share/fonts")
_NOT_TEXT = ("awesome", "material", "emoji", "symbol", "d050000l", "z003", "math", "dseg")
_NOT_USUAL = ("italic", "oblique", "hairline", "thin", "extralight")

# Strokes on a square of 0 to 8, for the blocky digits of the classic games. Some have two forms.
_STROKES = {
    "1": ["42 40 48,18 78,22 40", "21 40 48,18 78", "22 40 48"],
    "2": ["01 10 70 81 83 16 07 08 88", "01 10 70 81 82 74 14 05 08 88", "00 80 84 04 08 88"],
    "3": ["00 70 81 83 74 85 87 78 08,34 74", "00 80 88 08,24 84"],
    "4": ["20 04 84,70 78", "20 03 04 84,60 68", "00 05 85,70 78", "68 60 05 85"],
    "5": ["80 00 04 74 85 87 78 08", "80 00 03 73 84 87 78 08", "80 00 04 84 88 08"],
    "6": ["70 10 01 07 18 78 87 85 74 04", "80 00 08 88 84 04"],
    "7": ["00 80 82 48", "00 80 83 57 58", "00 80 88"],
    "8": ["10 70 81 83 74 14 03 01 10,14 05 07 18 78 87 85 74", "00 80 88 08 00,04 84"],
}

_LIT = {
    "0": "abcdef", "1": "bc", "2": "abdeg", "3": "abcdg", "4": "bcfg", "5": "acdfg",
    "6": "acdefg", "7": "abc", "8": "abcdefg", "9": "abcdfg", "-": "g",
}  # fmt: skip

_ICONS = {
    "flag": {"fontawesome": "\uf024", "Material": "\ue153", "NotoColor": "🚩", "Symbola": "⚑"},
    "mine": {"fontawesome": "\uf1e2\uf0a3", "NotoColor": "💣💥", "Symbola": "💣✹"},
    "clock": {"fontawesome": "\uf017\uf254", "Material": "\ue425\ue8b5", "Symbola": "⏱⌛⏰"},
    "other": {"DejaVuSans": "♞♜♟♛♠♥♪☂✉✈→☎"},
}

_EMOJI = {"flag": "🚩🚩🚩🚩🚩🚩⛳🏴🏳🏁📍", "mine": "💥💣💣💣💣", "clock": "⌚🕐🙂⏱⏰⌛🕒"}

Points = list[tuple[float, float]]


@cache
def fonts(*words: str) -> list[str]:
    """The text fonts whose names hold one of `words`. "" stands for Pillow's own."""
    paths = sorted(FONT_FOLDER.rglob("*.[ot]tf"))
    usable = [p for p in paths if not any(w in p.name.lower() for w in _NOT_TEXT + _NOT_USUAL)]
    return [str(p) for p in usable if not words or any(w in p.name for w in words)] or [""]


@cache
def font(path: str, size: int) -> ImageFont.FreeTypeFont:
    if not path:
        return ImageFont.load_default(size)
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


def _blank() -> tuple[Image.Image, ImageDraw.ImageDraw]:
    mask = Image.new("L", (CANVAS, CANVAS))
    return mask, ImageDraw.Draw(mask)


@cache
def letter(text: str, path: str, weight: int = 0) -> Image.Image:
    """A character that is as tall as a digit would be on three quarters of the canvas."""
    _, top, _, bottom = font(path, 64).getbbox("8")
    face = font(path, round(64 * (48 - 2 * weight) / (bottom - top)))
    if not text.isascii():  # which many fonts lack
        face = font(fonts("DejaVuSansMono")[0], face.size)
    mask, pen = _blank()
    pen.text((32, 56 - weight), text, 255, face, "ms", stroke_width=weight)
    return mask


def blocky_digits(rng: Random) -> dict[str, Image.Image]:
    """Drawn with a broad pen, and as large as `letter` draws them."""
    half_width = rng.uniform(4, 8)
    half_height = half_width * rng.uniform(0.6, 0.9)
    reach = 24 * rng.choice([1, 1, rng.uniform(0.7, 1)]) - half_width, 24 - half_height
    nib = [(x * half_width, y * half_height) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    digits = {}
    for digit, forms in _STROKES.items():
        digits[digit], pen = _blank()
        for stroke in rng.choice([forms[0], *forms]).split(","):
            points = [
                (32 + (int(x) / 4 - 1) * reach[0], 32 + (int(y) / 4 - 1) * reach[1])
                for x, y in stroke.split()
            ]
            for ends in pairwise(points):
                for edge in pairwise([*nib, nib[0]]):
                    order = zip(
                        (*ends, *ends[::-1]), (edge[0], edge[0], edge[1], edge[1]), strict=True
                    )
                    pen.polygon([(x + dx, y + dy) for (x, y), (dx, dy) in order], 255)
    return digits


def flag(rng: Random, *, classic: bool = False) -> tuple[Image.Image, Image.Image]:
    """The cloth, and the pole with its foot."""
    u = rng.uniform
    way = -1 if classic or rng.random() < 0.3 else 1
    x = 32 - way * (u(0, 7) if classic else u(4, 19))
    top, low, thick = u(6, 10), u(28, 42), u(1, 3.5)
    tip, lean = x + way * (u(20, 28) if classic else u(26, 44)), 0 if classic else max(0, u(-20, 9))
    middle, half = (top + low) / 2, (x + tip) / 2
    outline: Points = rng.choice(
        [[(tip, middle + u(-3, 3))]] * (12 if classic else 4)
        + [
            [(tip, top), (tip, low)],
            [(tip, top), (tip - way * 9, middle), (tip, low)],
            [(half, top), (half, top + 5), (tip, top + 5), (tip, low + 5), (half, low + 5)],
            [(tip + way * 4, middle - 6), (tip - way * 5, middle), (tip, middle + 3)],
            [(half, top - 3), (tip, top + 4), (tip, low + 2), (half, low - 4)],
            [(half, top + 4), (tip, low - 5), (half, low - 5)],
        ]
    )  # fmt: skip
    cloth, pen = _blank()
    pen.polygon([(x - way * thick, top), *outline, (x - way * thick, low)], 255)
    pole, pen = _blank()
    pen.line([(x, top + 2), (x, 56)], 255, round(2 * thick))
    if classic or rng.random() < 0.5:
        wide, high = (u(15, 22), u(6, 10)) if classic else (u(5, 14), u(3, 8))
        centre = (x + 32) / 2 if classic else x
        if rng.random() < 0.6:
            pen.rectangle((centre - wide, 56 - high, centre + wide, 56), 255)
            pen.rectangle((centre - wide / 2, 56 - high * 1.5, centre + wide / 2, 56), 255)
        else:
            pen.polygon([(centre - wide, 56), (x, 54 - high * 1.6), (centre + wide, 56)], 255)
    turn = lean * rng.choice([-1, 1])
    return cloth.rotate(turn), pole.rotate(turn)


def mine(rng: Random, *, spikes: int) -> tuple[Image.Image, Image.Image]:
    """The ball, and the glint on it."""
    ball, pen = _blank()
    radius = rng.uniform(15, 24) if spikes else 24
    pen.ellipse((32 - radius, 32 - radius, 32 + radius, 32 + radius), 255)
    width, short, start = rng.randint(3, 9), rng.choice([24, 27]), rng.choice([0, 0, 0.4])
    for spike in range(spikes):
        turn, far = start + 2 * math.pi * spike / spikes, short if spike % 2 else 27
        pen.line([(32, 32), (32 + far * math.cos(turn), 32 + far * math.sin(turn))], 255, width)
    glint, pen = _blank()
    x, size = rng.choice([25, 26, 32]), rng.uniform(3, 6)
    pen.ellipse((x - size, x - size, x + size, x + size), rng.choice([255, 255, 120, 0]))
    return ball, glint


def star(rng: Random) -> Image.Image:
    """A mine with tapering spikes or round lobes, or its burst."""
    mask, pen = _blank()
    spikes, start = rng.choice([6, 6, 8, 8, 10, 12]), rng.choice([0, math.pi / 2])
    inner, sharpness = rng.uniform(12, 20), rng.choice([0.5, 1, 2, 3])
    turns = [math.tau * step / 120 for step in range(120)]
    fars = [
        inner + (27 - inner) * abs(turn * spikes / math.pi % 2 - 1) ** sharpness for turn in turns
    ]
    points = [far * cmath.exp(1j * (turn + start)) for far, turn in zip(fars, turns, strict=True)]
    pen.polygon([(32 + point.real, 32 + point.imag) for point in points], 255)
    return mask


def _pictures(name: str, signs: str) -> list[Image.Image]:
    """With their colours, if a font of that name is installed."""
    pictures = []
    for path, sign in product(sorted(FONT_FOLDER.rglob(f"{name}*.ttf"))[:1], signs):
        drawn = Image.new("RGBA", (200, 200))
        pen = ImageDraw.Draw(drawn)
        pen.text((20, 20), sign, "white", font(str(path), 109), embedded_color=True)
        pictures.append(ImageOps.expand(ImageOps.pad(drawn.crop(drawn.getbbox()), (50, 50)), 7))
    return pictures


@cache
def icons(kind: str) -> list[Image.Image]:
    return [each.getchannel("A") for entry in _ICONS[kind].items() for each in _pictures(*entry)]


@cache
def emoji(kind: str) -> list[Image.Image]:
    return _pictures("NotoColor", _EMOJI[kind])


def cross(rng: Random) -> Image.Image:
    mask, pen = _blank()
    width = rng.randint(5, 10)
    pen.line([(8, 8), (56, 56)], 255, width)
    pen.line([(8, 56), (56, 8)], 255, width)
    return mask


def segments(text: str, height: int, rng: Random) -> tuple[Image.Image, Image.Image]:
    """A seven-segment display: the lit segments, and all of them."""
    width, thick, gap = rng.uniform(20, 25), rng.uniform(4, 7), rng.uniform(0.5, 2)
    step, flat = width + rng.uniform(3, 7), rng.choice([0, 0.5])
    masks = [Image.new("L", (round(step * len(text)), 46)) for _ in range(2)]
    lit, unlit = map(ImageDraw.Draw, masks)
    for place, char in enumerate(text):
        left = place * step + (step - width) / 2
        right = left + width
        bars = {
            "a": (True, 2, 1), "d": (True, 44, -1), "g": (True, 23 - thick / 2, 1),
            "f": (False, left, 1), "e": (False, left, 1),
            "b": (False, right, -1), "c": (False, right, -1),
        }  # fmt: skip
        for name, (level, at, inward) in bars.items():
            start, end = (left, right) if level else (2, 23) if name in "fb" else (23, 44)
            start, end, point = start + gap, end - gap, 0.5 if name == "g" else flat
            shape = [
                (start, point),
                (start + thick * point, 0),
                (end - thick * point, 0),
                (end, point),
            ]
            shape += [(end - thick * (1 - point), 1), (start + thick * (1 - point), 1)]
            points = [(along, at + inward * thick * deep) for along, deep in shape]
            for pen in [unlit] + [lit] * (name in _LIT[char]):
                pen.polygon(points if level else [(x, y) for y, x in points], 255)
    size = round(masks[0].width * height / 46), height
    return masks[0].resize(size, Image.Resampling.BOX), masks[1].resize(size, Image.Resampling.BOX)
