"""Input so large that it has to be judged, or read, without a look at each line."""

import re

from mssolve.errors import InputError
from mssolve.formats.counts import skipped, stated_count
from mssolve.formats.dialects import FORCED, interpret
from mssolve.formats.sketch import Row, Sketch
from mssolve.formats.text import CELL, MAX_PROSE, Count, Line, filled, is_prose, lines_of
from mssolve.grid import MAX_CELLS

_TALL = 5 * MAX_PROSE  # lines
_MAX_LINES = MAX_CELLS * 5 // 4
_MAX_MARKS = 2 * _MAX_LINES  # a cell may take two, and labels and words take some
_MAX_NAME = 20  # letters in the name of an emoji
# In UTF-8: what may stand round cells, then all bytes but one of an emoji, and all of a ruled line.
_NO_MARKS = b" \t\n,;:|[]{}\"'`+-=\\" + bytes([*range(0x80, 0xC0), 0xE2, 0xEF])


def check_bulk(text: str) -> None:
    """Refuse what holds too much for any board."""
    if len(text) <= _MAX_LINES:
        return
    marks = len(text.encode(errors="replace").translate(None, _NO_MARKS))
    names = text.count(":") // 2 if ":" in text else 0
    others = (text.count(mark) for mark in ",;\t⬜⬛" if mark in text)
    if (
        max(marks - _MAX_NAME * names, names) > _MAX_MARKS
        or text.count("\n") > _MAX_LINES
        or text.count(" ") > 2 * _MAX_MARKS + _MAX_NAME * marks
        or any(count > _MAX_MARKS for count in others)
    ):
        raise InputError(f"the input is past the limit of {MAX_CELLS:,} cells")


def tall_list(text: str, start: int) -> tuple[list[Row], int]:
    """The rows from `start` on, as one, and their end, if they are very many and alike in shape."""
    item = rf"""\s*+(?P<row>\[(?:\s*+(["']?){CELL}\2\s*+(?:,|(?=]))){{1,999}}+])"""
    if text.count("]") < _TALL or not (first := re.compile(item).match(text, start)):
        return [], start
    shape = CELL.join(map(re.escape, re.split(CELL, first["row"])))
    if not (block := re.compile(rf"(?:\s*+{shape},?)++(?=\s*+])").match(text, start)):
        return [], start
    cells = re.sub(r"\s+", "", block[0].translate(str.maketrans("", "", "[]\"', \n")))
    return [Row(Line(start, block[0]), cells, block[0].count("]"))], block.end()


def read_tall(text: str, format: str | None, given: Count | None) -> Sketch | None:
    """A grid of very many rows, all alike in shape, with nothing round it but words."""
    if format not in (None, *FORCED) or text.count("\n") < _TALL:
        return None
    start = text.find("\n", len(text) // 2) + 1
    model = text[start : text.find("\n", start)]
    if not (shape := re.fullmatch(rf"{CELL}(?:([ \t,;|]?){CELL}(?:\1{CELL})*+)?", model)):
        return None
    gap = shape[1] or ""
    cols = len(model[:: len(gap) + 1])
    row = rf"{CELL}(?:{re.escape(gap)}{CELL}){{{cols - 1}}}" if gap else rf"{CELL}{{{cols}}}"
    block = re.search(rf"(?m)^(?:{row}(?:\n|\Z))++", text)
    if not block:
        return None
    before, after = text[: block.start()], text[block.end() :]
    if max(before.count("\n"), after.count("\n")) > MAX_PROSE:
        return None
    below = [Line(block.end() + line.at, line.text) for line in lines_of(after)]
    prose = filled(lines_of(before) + below)
    if not all(is_prose(line) and not re.match(r"\s*(?:\[|Field #)", line.text) for line in prose):
        return None
    cells = block[0].replace("\n", "").replace(gap, "")
    count = stated_count(prose)
    rows = [Row(Line(block.start(), block[0]), cells, len(cells) // cols)]
    return interpret(rows, format, given or count).remark(*skipped(prose))._replace(stated=count)
