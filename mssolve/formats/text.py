"""Lines of text that remember where they came from, and the words around a grid."""

import json
import re
from collections.abc import Iterable
from typing import NamedTuple

from mssolve.errors import InputError
from mssolve.grid import MAX_CELLS, check_size

MAX_PROSE = 1000  # lines of words on either side of a board
_MAX_MARKS = MAX_CELLS * 5 // 4  # leaves room for labels and words; a cell may take two marks
_LOOKALIKES = {
    "\N{NO-BREAK SPACE}": " ",
    "\N{IDEOGRAPHIC SPACE}": " ",
    "\N{HORIZONTAL ELLIPSIS}": "...",
    "\N{MIDDLE DOT}": ".",
    "\N{BOX DRAWINGS LIGHT VERTICAL}": "|",
    "\N{LEFT DOUBLE QUOTATION MARK}": '"',
    "\N{RIGHT DOUBLE QUOTATION MARK}": '"',
    "\N{LEFT SINGLE QUOTATION MARK}": "'",
    "\N{RIGHT SINGLE QUOTATION MARK}": "'",
    "\N{ZERO WIDTH NO-BREAK SPACE}": "",
    "\N{ZERO WIDTH SPACE}": "",
}
_FULL_WIDTH = {0xFEE0 + code: chr(code) for code in range(ord("!"), ord("~") + 1)}
_CELL = "[-0-8.?#_*!HUXFMEBhuxf]"
# A letter that no dialect uses for a cell. Two different ones side by side make a word.
_FOREIGN = r"[^\W\d_befhmux]"
_WORD = rf"(?i)({_FOREIGN})(?:[befhmux]|\1){{0,8}}(?!\1){_FOREIGN}"
_LEFT = r"[ _-]?(?:left|remaining)"
_NUMBER = r"\d{1,3}(?:[, ']\d{3}\b){1,9}|\d{1,30}"
_COUNT = (
    # `mines: 2`, or a line that is only `mines 2`
    rf"""(?im)(?:^(?P<alone>[\W_]{{0,9}}(?:total )?)|\b)(?P<before>remaining )?"""
    rf"(?:mines?|bombs?|total)(?P<left>{_LEFT})?(?:[ _]count)?"
    r"""(?:["'* \t]{0,9}[:=]["'* \t,;]{0,9}|(?(alone)["' \t,;]{1,9}(?=-?\d)|(?!)))"""
    rf"""(?P<value>(?:{_NUMBER})(?![\w.])|[^]\s,;"'*)}}|]{{0,30}})"""
    # `2 mines`
    rf"|\b(?<![.-])(?P<number>{_NUMBER.replace(' ', '')}) (?:mines?|bombs?)\b"
    rf"(?P<after>{_LEFT})?(?! ?[:=])"
)
# A fence, and its language unless that might be a row of cells.
_FENCE = r"\s*+(?:```|~~~)[`~]*+(?: ?(?![\dbefhmux]++\s*+$)[a-z][\w+-]*+)?\s*+"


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


def decode(data: str | bytes) -> str:
    """Text with plain line ends, and without the characters that editors substitute."""
    text = data if isinstance(data, str) else data.decode(json.detect_encoding(data), "replace")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text if text.isascii() else text.translate(str.maketrans(_LOOKALIKES) | _FULL_WIDTH)


def lines_of(text: str) -> list[Line]:
    """The lines, less Markdown fences and the marks of a quotation or a comment block."""
    if len(text) > _MAX_MARKS and (
        text.count("\n") > _MAX_MARKS or sum(map(text.count, ".?#012345678EHU")) > 2 * _MAX_MARKS
    ):
        raise InputError(f"this board is past the limit of {MAX_CELLS:,} cells")
    lines, at = [], len(text) - len(text.lstrip("\n"))
    for part in text.strip("\n").split("\n"):
        if "`" not in part and "~" not in part:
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
    if not re.search(_WORD, start):
        return False
    words = re.findall(r"[^\s,;|]+", start)
    cells = sum(len(word) == 1 and word in "012345678.?FHUx" for word in words)
    if cells > max(2, len(words) / 2):
        return False
    return " " in start or ":" in start or 2 * sum(map(str.isalpha, start)) > len(start)


def check_no_row(prose: Iterable[Line], cols: int) -> None:
    """Refuse a row with a remark after it, which would otherwise be skipped as a title."""
    for line in prose if cols > 2 else ():
        row = re.match(rf"(?:[\s,;|]*+{_CELL}){{{cols}}}(?=[\s,;|])", line.text)
        if row and re.search(r"[\d.?]", row[0]) and not stated_count([line]):
            raise TextError(line.at + row.end(), "there are words after this row; remove them")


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


def stated_count(prose: Iterable[Line]) -> Count | None:
    """The number of mines in a header such as `mines: 3`, or in a title such as `3 mines left`."""
    counts: dict[bool, int] = {}
    for line in prose:
        may_count = any(word in line.text.lower() for word in ("mine", "bomb", "total"))
        for match in re.finditer(_COUNT, line.text) if may_count else ():
            group = "number" if match["number"] else "value"
            is_left = bool(match["before"] or match["left"] or match["after"])
            value, at = re.sub(r"[, ']|\.$", "", match[group]), line.at + match.start(group)
            if value == "null":
                continue
            sign = -1 if is_left and value.startswith("-") else 1  # more flags than mines
            mines = sign * number(value[sign < 0 :], at, "the number of mines")
            if counts.setdefault(is_left, mines) != mines or len(counts) > 1:
                raise TextError(at, "the number of mines is given twice; keep one")
    return next((Count(mines, is_left) for is_left, mines in counts.items()), None)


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
