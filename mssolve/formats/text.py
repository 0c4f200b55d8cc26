"""Lines of text that remember where they came from, and the words around a grid."""

import json
import re
from collections.abc import Iterable
from typing import NamedTuple

from mssolve.errors import InputError
from mssolve.grid import MAX_CELLS, check_size

MAX_PROSE = 1000  # lines of words on either side of a board
_LOOKALIKES = {
    "\N{NO-BREAK SPACE}": " ",
    "\N{IDEOGRAPHIC SPACE}": " ",
    "\N{HORIZONTAL ELLIPSIS}": "...",
    "\N{MIDDLE DOT}": ".",
    "\N{BOX DRAWINGS LIGHT VERTICAL}": "|",
    "\N{BOX DRAWINGS HEAVY VERTICAL}": "|",
    "\N{BOX DRAWINGS DOUBLE VERTICAL}": "|",
    "\N{LEFT DOUBLE QUOTATION MARK}": '"',
    "\N{RIGHT DOUBLE QUOTATION MARK}": '"',
    "\N{LEFT SINGLE QUOTATION MARK}": "'",
    "\N{RIGHT SINGLE QUOTATION MARK}": "'",
    "\N{ZERO WIDTH NO-BREAK SPACE}": "",
    "\N{ZERO WIDTH SPACE}": "",
}
_FULL_WIDTH = {chr(0xFEE0 + code): chr(code) for code in range(ord("!"), ord("~") + 1)}
CELL = "[-0-8.?#_*!HUXFMEBhuxf]"
# A letter that no dialect uses for a cell. Two different ones side by side make a word.
_FOREIGN = r"[^\W\d_befhmux]"
_WORD = rf"(?i)({_FOREIGN})(?:[befhmux]|\1){{0,8}}(?!\1){_FOREIGN}"
# Titles that have no such word: a preset's name, a date, an assignment.
_TITLE = r"(?i)\bhuge\b|^\W*(?:\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d{2,4})\b|^n ?= ?\d"
# A fence, and its language unless that might be a row of cells.
_FENCE = r"\s*+(?:```|~~~|\"\"\")[`~]*+(?: ?(?![\dbefhmux]++\s*+$)[a-z][\w+-]*+)?\s*+"


class TextError(InputError):
    """A fault at offset `at` of the text."""

    def __init__(self, at: int, message: str) -> None:
        super().__init__(message)
        self.at = at


class Line(NamedTuple):
    at: int
    text: str

    @property
    def end(self) -> int:
        return self.at + len(self.text)

    def cut(self, start: int, end: int | None = None) -> "Line":
        return Line(self.at + start, self.text[start:end])


class Count(NamedTuple):
    mines: int
    is_left: bool = False  # the game's counter, not the total
    counter: int | None = None  # the counter, if it is given beside the total


def decode(data: str | bytes) -> str:
    """Text with plain line ends, and without the characters that editors substitute."""
    text = data if isinstance(data, str) else data.decode(json.detect_encoding(data), "replace")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    for lookalike, meant in () if text.isascii() else (_LOOKALIKES | _FULL_WIDTH).items():
        text = text.replace(lookalike, meant)  # far quicker than `translate`
    return text


def lines_of(text: str) -> list[Line]:
    """The lines, less Markdown fences and the marks of a quotation or a comment block."""
    lines, at = [], len(text) - len(text.lstrip("\n"))
    for part in text.strip("\n").split("\n"):
        if "`" not in part and "~" not in part and '"""' not in part:
            lines.append(Line(at, part))
        elif not re.fullmatch(_FENCE, part):
            lines.append(Line(at, part.rstrip("`")).cut(len(part) - len(part.lstrip("`"))))
        at += len(part) + 1
    # A star is a cell too, but not beside LeetCode's letters.
    mark = re.compile(r"\s*+(?:>|//|/?\*++/?) ?" if "E" in text else r"\s*+(?:>|//) ?")
    if all(mark.match(line.text) for line in lines if line.text):
        return [line.cut(match.end()) for line in lines if (match := mark.match(line.text))]
    return lines


def indent(text: str) -> int:
    return len(text) - len(text.lstrip())


def filled(lines: Iterable[Line]) -> list[Line]:
    return [line for line in lines if line.text.strip()]


def is_prose(line: Line) -> bool:
    """Whether a line is words. A row with a typo or two must not pass for a title."""
    start = line.text.strip()[:200]
    if ":" in start:
        start = re.sub(r"<?a?:\w+(?::\d*>?|$)", "", start)  # the names of emoji are cells
    if re.search(_TITLE, start):
        return True
    if not re.search(_WORD, start) or re.fullmatch(rf"(?i:row) ?\d+: *(?:{CELL} ?){{2,}}", start):
        return False
    words = re.findall(r"[^\s,;|]+", start)
    cells = sum(len(word) == 1 and word in "012345678.?FHUx" for word in words)
    if cells > max(2, len(words) / 2):
        return False
    return " " in start or ":" in start or 2 * sum(map(str.isalpha, start)) > len(start)


def part_prose(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """The lines of the grid, and the lines of words above and below it."""
    start, end = 0, len(lines)
    for index, line in enumerate(lines):
        if is_prose(line):
            start = index + 1
            if index > MAX_PROSE:
                raise TextError(line.at, f"there is no board in the first {MAX_PROSE:,} lines")
        elif line.text.strip(" \t,;="):
            break
    for index in range(end - 1, max(start, end - MAX_PROSE), -1):
        if is_prose(lines[index]):
            end = index
        elif lines[index].text.strip(" \t,;="):
            break
    return lines[start:end], filled(lines[:start] + lines[end:])


def number(digits: str, at: int, what: str) -> int:
    if not (digits.isascii() and digits.isdigit()):
        raise TextError(at, f"{what} must be a whole number, 0 or more, not {quote(digits)}")
    if len(digits) > 18 or int(digits) > MAX_CELLS:
        raise TextError(at, f"{what} is past the limit of {MAX_CELLS:,} cells")
    return int(digits)


def board_size(rows: str, cols: str, at: int) -> tuple[int, int]:
    """The size that a header claims, refused before anything is allocated for it."""
    size = number(rows, at, "the height"), number(cols, at, "the width")
    try:
        check_size(*size)
    except InputError as error:
        raise TextError(at, str(error)) from None
    return size


def quote(text: str) -> str:
    """A piece of input that is short and safe to print: `repr` spells out control characters."""
    return repr(text[:20]) + "..." * (len(text) > 20)
