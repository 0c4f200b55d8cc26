"""Find short lines of text in a picture, and read them, in small letters."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageFilter, ImageOps

from mssolve.formats.pictures.blots import blots_in
from mssolve.formats.pictures.network import Floats, Layer, log_chances, median
from mssolve.formats.screenshot import PixelBox

SIGNS = "_0123456789/:- #⚑abcdefghijklmnopqrstuvwxyz"  # _ is no sign, and # is any other
HEIGHT = 18  # of a strip, whose digits are 14 pixels tall
LAYERS = (
    Layer(16, (4, 3), (2, 1)),
    Layer(48, (4, 4), (2, 2)),
    Layer(96, (3, 3), (1, 1)),
    Layer(96, (1, 5), (1, 1)),
    Layer(len(SIGNS), (1, 1), (1, 1)),
)
PADDING = 8  # on each side of a strip, which the network's reach uses up

_SHORTEST, _TALLEST = 6, 56  # letters, in pixels


class Line(NamedTuple):
    box: PixelBox
    ink: Image.Image  # the whole picture, with this line's letters the lighter


def lines_in(image: Image.Image) -> Iterator[Line]:
    """Rows of blots of one height, light on dark or dark on light."""
    grey = image.convert("L")
    around = grey.filter(ImageFilter.BoxBlur(7))
    for ink, ground in ((grey, around), (ImageOps.invert(grey), ImageOps.invert(around))):
        boxes = blots_in(np.asarray(ImageChops.subtract(ink, ground)) > 28).boxes
        widths, heights = (boxes[:, 2:] - boxes[:, :2]).T
        letters = boxes[(heights >= _SHORTEST) & (heights <= _TALLEST) & (widths <= 4 * heights)]
        letters = letters[_stand_out(letters, np.asarray(ink), np.asarray(ground))]
        yield from (Line(box, ink) for box in _joined(sorted(letters.tolist())))


def _stand_out(
    boxes: NDArray[np.intp], ink: NDArray[np.uint8], ground: NDArray[np.uint8]
) -> NDArray[np.bool_]:
    """The blots with paper above and below them, unlike the gaps between letters."""
    xs, middles = (boxes[:, :2] + boxes[:, 2:]).T // 2
    ys = (boxes[:, [1, 3]] + [-3, 2]).clip(0, len(ink) - 1)
    stand_out: NDArray[np.bool_] = ink[ys, xs[:, None]].min(axis=1) <= ground[middles, xs]
    return stand_out


def _joined(letters: list[list[int]]) -> Iterator[PixelBox]:
    lines: list[list[list[int]]] = []
    reaching: list[list[list[int]]] = []
    for letter in letters:
        left, top, _, bottom = letter
        reaching = [line for line in reaching if left - line[-1][2] < line[-1][3] - line[-1][1]]
        for line in reaching:
            _, above, _, below = line[-1]
            if max(abs(top - above), abs(bottom - below)) <= 0.24 * max(
                bottom - top, below - above
            ):
                line.append(letter)
                break
        else:
            lines.append([letter])
            reaching.append(lines[-1])
    for line in lines:
        lefts, tops, rights, bottoms = zip(*line, strict=True)
        top = sorted(tops)[(len(line) + 1) // 4]  # of the digits, and not of small letters
        yield PixelBox(min(lefts), top, max(rights), sorted(bottoms)[len(line) // 2])


def unclear_ends(line: Line) -> tuple[bool, bool]:
    """Whether a sign may be hidden at its left and at its right, where plain paper should show."""
    left, top, right, bottom = map(int, line.box)
    if top < 1 or bottom >= line.ink.height:
        return True, True
    room = round(0.6 * (bottom - top))
    levels = np.asarray(line.ink.crop((left - room, top, right + room, bottom)), np.float32)
    wide = room - 1 - room // 8  # less the blur of the signs
    ends, paper = (levels[:, :wide], levels[:, -wide:]), median(levels)
    most = 0.4 * (levels.max() - paper)
    is_blotted = (
        paper - levels[:, room:-room].min() > most
    )  # as by a pointer, which has two colours
    for near in (top - room // 2 - 1, bottom + room // 2):  # and which is taller than a sign
        if 0 <= near < line.ink.height:
            band = np.asarray(line.ink.crop((left - 1, near, right + 1, near + 1)), np.float32)
            is_blotted |= np.ptp(band) > most
    is_cut = left < room, right + room > line.ink.width
    before, after = (
        bool(is_blotted or cut or abs(end - paper).max() > most)
        for end, cut in zip(ends, is_cut, strict=True)
    )
    return before, after


def lamp_ink(image: Image.Image) -> Image.Image:
    """The red light of a seven-segment display, without its frame."""
    red, green, blue = image.split()
    other = ImageChops.lighter(green, blue)
    return ImageChops.multiply(red, other.point(lambda level: min(255, max(0, 3 * (170 - level)))))


def strip_of(line: Line, reach: float = 0) -> Floats:
    """The line at the network's height, from 0 for paper to 1 for ink, with room for a minus.

    It takes in what stands within `reach` of its heights, before it and after it.
    """
    left, top, right, bottom = line.box
    unit = (bottom - top) / (HEIGHT - 4)
    box = (
        max(0, left - 9 * unit - reach * (bottom - top)),
        max(0, top - 2 * unit),
        min(line.ink.width, right + 3 * unit + reach * (bottom - top)),
        min(line.ink.height, bottom + 2 * unit),
    )
    size = 2 * max(1, round((box[2] - box[0]) / unit / 2)), HEIGHT
    levels = np.asarray(line.ink.resize(size, Image.Resampling.BICUBIC, box), np.float32)
    start, end = (round((side - box[0]) / unit) for side in (left, right))
    letters = np.sort(levels[:, min(start, size[0] - 1) : end + 3], axis=None)
    paper, ink = letters[len(letters) // 4], letters[-1]
    strip: Floats = ((levels - paper) / max(ink - paper, 20)).clip(-1, 1)
    return np.pad(strip, ((0, 0), (PADDING, PADDING)))


def read_lines(lines: Sequence[Line], reach: float = 0) -> list[str]:
    """The text of each line, in which a sign that is in doubt is #."""
    if not lines:
        return []
    strips = [strip_of(line, reach) for line in lines]
    chances = np.exp(log_chances("lettering", LAYERS, np.hstack(strips)[..., None])[0])
    ends = np.cumsum([strip.shape[1] // 2 for strip in strips])
    return [
        _spelt(chances[end - strip.shape[1] // 2 : end - PADDING])
        for strip, end in zip(strips, ends, strict=True)
    ]


def _spelt(chances: Floats) -> str:
    # A 0 and an o differ only in height, which is known too roughly. Their neighbours tell.
    chances[:, SIGNS.index("0")] += chances[:, SIGNS.index("o")]
    steps = zip(chances.argmax(axis=1).tolist(), chances.max(axis=1).tolist(), strict=True)
    text = "".join(
        SIGNS[sign] if SIGNS[sign] == " " or max(chance for _, chance in run) > 0.75 else "#"
        for sign, run in groupby(steps, key=lambda step: step[0])
        if sign
    )
    return re.sub("(?<=[a-z])0(?=[a-z#])|(?<=#)0(?=[a-z])", "o", text).strip()
