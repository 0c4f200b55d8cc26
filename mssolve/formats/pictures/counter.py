"""Read the game's mine counter, and tell it from the clock and from other numbers."""

import math
import re
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops

from mssolve.formats.pictures.lattice import Lattice
from mssolve.formats.pictures.lettering import Line, lamp_ink, lines_in, read_lines, unclear_ends
from mssolve.formats.screenshot import PixelBox
from mssolve.model.rules import usual_total

_MOST_PIXELS = 1_000_000  # in which text is looked for; more are shrunk
_MOST_LINES, _MOST_NUMBERS = 120, 16
_DENSITIES = (0.07, 0.35)  # of mines, outside which a number is not taken for the counter
_LABEL_REACH = 14  # heights of its digits

# In a phrase, @ stands for the number. An l looks like an I or a 1.
_MINES, _FLAGS = r"(?:m[il1#]n[ae]|bomb)\w{0,2}", r"f[il1#]a[g#]s?"
_WHAT, _LEFT = f"(?:{_MINES}|{_FLAGS})", r"(?:[il1#]eft|rema[il1#]n\w*)"
_SAYS_LEFT = rf"(?:{_WHAT} ?{_LEFT}|{_LEFT} ?{_WHAT})[: ]+@|@ ?{_WHAT} ?{_LEFT}"
_SAYS_FLAGS, _SAYS_MINES = rf"{_FLAGS}[: ]+@", rf"{_MINES}[: ]+@(?![a-z#])"
_SAYS_OTHER = r"[a-z]{3}[: ]*@|@[a-z]|\d.*\d \d.*\d \d"  # the last is a row of coordinates
_NEXT_WORD = r"(?<=\d)(?=[cfmnprtw][a-z])"  # which no digit is mistaken for
_NUMBER = r"(?<![\d/])(?<!\d:)({})(?![\d/]|:\d)"


class Counter(NamedTuple):
    """It shows the mines left, or if `is_total`, the total itself."""

    number: int
    is_total: bool = False
    is_above: bool = True  # the board
    may_be_total: bool = False  # as its label does not say whether it counts down

    def total(self, flags: int) -> int:
        return self.number + (0 if self.is_total else flags)


class _Text(NamedTuple):
    signs: str  # in which # is a letter, or in doubt
    box: PixelBox
    line: Line


class _Number(NamedTuple):
    """One that may be the mines left."""

    value: int
    flags: int  # that have been placed
    usual: int | None  # the total of a preset of the board's size
    text: _Text

    @property
    def is_usual(self) -> bool:
        return self.value + self.flags == self.usual


def read_counter(image: Image.Image, lattice: Lattice, flags: int) -> Counter | None:
    """`flags` have been placed."""
    usual = usual_total(lattice.rows, lattice.cols)
    if (lit := _on_lamps(image, lattice)) is not None:
        if usual and lit + flags != usual and _on_lamps(image, lattice, -1) == usual - flags:
            return Counter(usual - flags)  # the clock is on the left
        return Counter(lit)
    texts = _texts_around(image, lattice)
    fewest, most = (density * lattice.rows * lattice.cols for density in _DENSITIES)
    for text in texts:
        for some, total in re.findall(r"(\d+) ?/ ?(\d+)(?![\d#])", text.signs):
            if flags in (int(some), int(total) - int(some)) and int(total) >= fewest:
                return Counter(int(total), is_total=True, is_above=text.box.top < lattice.top)
    numbers = [
        _Number(int(digits), flags, usual, text)
        for text in texts
        for digits, rest in re.findall(_NUMBER.format(r"-?\d{1,4}") + "(#?)", text.signs)
        if fewest <= int(digits) + flags <= most
        and (not rest or int(digits) + flags == usual)  # which a part of it would hardly give
        and text.box.height > 0.75 * text.box.width / len(text.signs)
    ][:_MOST_NUMBERS]
    phrases = read_lines([number.text.line for number in numbers], _LABEL_REACH)
    labelled = [
        (number, re.sub(_NUMBER.format(f"0*{number.value}"), "@", phrase))
        for number, phrase in zip(numbers, phrases, strict=True)
    ]
    says = [(number, _says_left(number, phrase)) for number, phrase in labelled]
    likely = [number for number, is_left in says if is_left] or [
        number for number, is_left in says if is_left is None and _is_placed(number, texts, lattice)
    ]
    if may_be_total := not likely:
        likely = [number for number, phrase in labelled if re.search(_SAYS_MINES, phrase)]
    if len({number.value for number in likely}) != 1:
        return None
    box = likely[0].text.box
    is_above = box.top < lattice.top and box.left < lattice.box.right
    return Counter(likely[0].value, is_above=is_above, may_be_total=may_be_total)


def _says_left(number: _Number, phrase: str) -> bool | None:
    """Whether its label says that it counts the mines left. `None` if it has no label."""
    value, flags = number.value, number.flags
    if re.search(_SAYS_LEFT, phrase):
        return True
    # A frame may pass for a flag's picture, so that needs a round total too.
    is_round = number.is_usual or (value + flags) % 5 == 0
    if re.search(_SAYS_FLAGS, phrase) or (is_round and re.search("⚑[: ]*@", phrase)):
        return not flags or value not in (flags, number.usual)
    if re.search(_SAYS_MINES, phrase):  # which may be the total, and never count down
        return not flags or number.is_usual
    return False if re.search(_SAYS_OTHER, phrase) else None


def _is_placed(number: _Number, texts: list[_Text], lattice: Lattice) -> bool:
    """Whether it stands by a clock, as a counter does. Less will do if the size bears it out."""
    signs, box, _ = number.text
    if sum(each.signs.isdigit() and _is_in_column(box, each.box) for each in texts) > 3:
        return False  # a coordinate
    if number.is_usual:
        is_whole = re.fullmatch(r"(.* )?#?\d+#?", signs)
        return bool(is_whole and (number.flags or _clocks(box, texts, lattice)))
    may_be_total = number.flags and (number.value == number.usual or number.value % 5 == 0)
    is_whole = re.fullmatch(r"(#*: ?|#+ )?(0|-?[1-9]\d*)", signs)
    is_likely = is_whole and not may_be_total and box.height > lattice.height / 4
    return bool(is_likely and "level" in _clocks(box, texts, lattice))


def _is_in_column(box: PixelBox, other: PixelBox) -> bool:
    return abs(other.right - box.right) < box.height / 2 and abs(other.height - box.height) < 2


def _clocks(box: PixelBox, texts: list[_Text], lattice: Lattice) -> set[str]:
    """Those near it: "level" or "stacked" with a colon or leading zeros, or plain "seconds"."""
    is_above, found = box.top < lattice.top, set()
    is_in_bar = (lattice.left if is_above else lattice.middle[0]) < box.left < lattice.box.right
    for signs, other, _ in texts:
        is_clock = re.search(r"\d:\d\d|\b0\d\d", signs)
        is_level = max(abs(other.top - box.top), abs(other.bottom - box.bottom)) < box.height / 3
        is_apart = max(other.left - box.right, box.left - other.right) > box.height / 2
        is_near = max(abs(other.left - box.left), abs(other.top - box.top) / 5) < box.height
        if is_in_bar and is_level and is_apart:
            # Seconds stand to the right above the board, and to the left below it.
            is_timer = (other.left > box.left) == is_above and re.fullmatch(r"#*\d+#?", signs)
            found |= {"level"} if is_clock else {"seconds"} if is_timer else set()
        elif is_clock and is_near:
            found.add("stacked")
    return found


def _on_lamps(image: Image.Image, lattice: Lattice, side: int = 0) -> int | None:
    """The red seven-segment display over a classic board's left half. `side` -1 is the right."""
    (left, top, right, _), cell = lattice.box, lattice.width
    reach = min((right - left) / 2, 6 * cell)
    start, end = ((left - cell, left + reach), (right - reach, right + cell))[side]
    part = image.crop((round(start), round(top - 3.2 * cell), round(end), round(top)))
    red, green, blue = part.split()
    redness = ImageChops.subtract(red, ImageChops.lighter(green, blue))
    yellow = ImageChops.subtract(green, blue)  # of the face, or of Google's flag
    red_parts = ImageChops.subtract(redness, yellow).point(lambda level: 255 * (level > 110))
    # The display is the lowest of them: something else may be red above the window.
    clear = bytes(red_parts.getprojection()[1]).rstrip(b"\0").rfind(bytes(round(cell / 4)))
    red_parts.paste(0, (0, 0, part.width, max(clear, 0)))
    lit = red_parts.getbbox()
    if not lit or lit[3] - lit[1] < 0.6 * cell:
        return None
    [text] = read_lines([Line(box := PixelBox(*lit), lamp_ink(part))])
    # A 0 whose left side is hidden looks like a 1 or a 7.
    digits = box._replace(left=box.left - box.height * {"0": 0, "1": 0.35}.get(text[:1], 0.1))
    pale = np.asarray(ImageChops.darker(green, blue).crop(digits)) > 150  # as a pointer is
    is_in_sight = box.top + round(top - 3.2 * cell) >= 1 and pale.sum() <= 2
    return int(text) if is_in_sight and re.fullmatch(r"[-\d]\d{2,3}", text) else None


def _texts_around(image: Image.Image, lattice: Lattice) -> list[_Text]:
    """The short lines above, below and to the right of the board, nearest first. # is in doubt."""
    left, top, right, bottom = lattice.box
    down, across = max(4 * lattice.height, 100), max(7 * lattice.width, 1.1 * (right - left))
    x, y, x_end, y_end = left - down, top - down, right + across, bottom + down
    bars = PixelBox(x, y, x_end, top), PixelBox(x, bottom, x_end, y_end)
    lines = [line for bar in bars for line in _lines_within(image, bar, lattice.height)]
    panel = _lines_within(image, PixelBox(right, y, x_end, y_end), lattice.height)
    lines += [(line, box) for line, box in panel if box.bottom > top - 2 and box.top < bottom + 2]

    def distance(box: PixelBox) -> float:
        if box.left > right:  # a side panel has its counter near the top
            return (box.left - right + abs(box.top - top)) / 4
        return max(top - box.bottom, box.top - bottom)

    lines = sorted(lines, key=lambda placed: distance(placed[1]))[:_MOST_LINES]
    texts = [re.sub(_NEXT_WORD, " ", text) for text in read_lines([line for line, _ in lines])]
    return [
        _Text("#" * before + re.sub("[a-z⚑]", "#", text) + "#" * after, box, line)
        for text, (line, box) in zip(texts, lines, strict=True)
        if re.search(r"\d", text)
        for before, after in [unclear_ends(line)]
    ]


def _lines_within(image: Image.Image, area: PixelBox, cell: float) -> list[tuple[Line, PixelBox]]:
    """Each short line, and where it is in the picture."""
    x, y, *ends = np.clip(np.round(area), 0, image.size * 2).astype(int).tolist()
    if min(ends[0] - x, ends[1] - y) <= 0:
        return []
    part = image.crop((x, y, *ends)).convert("L")
    shrink = math.ceil(max(math.sqrt(part.width * part.height / _MOST_PIXELS), cell / 130))
    return [
        (line, PixelBox(*(np.multiply(line.box, shrink) + (x, y) * 2).tolist()))
        for line in lines_in(part.reduce(shrink))
        if line.box.width < 24 * line.box.height
    ]
