"""Boards that are a grid and little else: typed as lines, or pasted as a list from a program."""

import re

from mssolve.board import SYMBOLS
from mssolve.errors import InputError
from mssolve.formats import bulk, emoji
from mssolve.formats.cells import split_rows, tokenised
from mssolve.formats.counts import skipped, stated_count
from mssolve.formats.dialects import interpret
from mssolve.formats.labels import without_labels
from mssolve.formats.sketch import Row, Sketch, check_rectangle
from mssolve.formats.text import (
    CELL,
    Count,
    Line,
    TextError,
    filled,
    indent,
    is_prose,
    part_prose,
    quote,
)
from mssolve.grid import MAX_CELLS, check_size
from mssolve.words import counted

# What may stand between the items of a list: blanks, commas, and the marks of a comment block.
_GAP = r"(?:[ \t,]++|vec!|\n[ \t]*+(?:\*|//|#|>)?)*+"
_ITEM = re.compile(_GAP + r"""(?:\[([^][]*+)]|\{([^{}]*+)}|"([^"\n]*+)"|'([^'\n]*+)')""")
_ROW_LIST = r"\s*+\[[^][]++\][\s,]*+"
_END = re.compile(_GAP + r"[]}]")
_SIZE = (
    r"\s*+(?P<one>\d{1,7})(?:(?P<by> ?[x\xd7] ?)| )(?P<other>\d{1,7})"
    r"(?:[ /](?P<mines>\d{1,7}))?\s*+"
)
_WRAPPINGS = (
    r"""\s*+(["'])(?P<row>[^"']{2,}+)\1[\s,]*+""",  # a string in a program
    r"\s*+(?:>|//) ?(?P<row>.++)",  # a quotation or a comment
    r"\s*+[-#*] (?P<row>(?!\*++\s*+$)[^\s,;|]{2,}+)\s*+",  # a bullet, set apart as no cell is
)
_LIST = r"\s*+\[[^][]++\][\s,]*+"
_END = re.compile(_GAP + r"[]}]")
_SIZE = (
    r"\s*+(?P<one>\d{1,7})(?:(?P<by> ?[x\xd7] ?)| )(?P<other>\d{1,7})"
    r"(?:[ /](?P<mines>\d{1,7}))?\s*+"
)
_QUOTED = r"""\s*+(["'])([^"']{2,}+)\1[\s,]*+"""
_LIST = rf"""(?:\[(?={_GAP}["'[])|\{{(?={_GAP}\{{))"""


def read_typed(lines: list[Line], format: str | None, given: Count | None) -> Sketch:
    lines, prose = part_prose(lines)
    count = stated_count(prose)
    if size := _size_title(filled(lines)):
        title = next(line for line in lines if line.text.strip())
        lines, prose = lines[lines.index(title) + 1 :], [*prose, title]
        if size["mines"] and not count:
            count = Count(int(size["mines"]))
    lines = _unwrapped(lines)
    if not (rows := filled(lines)):
        if not count:
            raise TextError(prose[0].at, f"{quote(prose[0].text)} is not a row of cells")
        raise TextError(prose[-1].end, "there is no board under this header")
    # Indentation that the title shares cannot be cells.
    if prose and (margin := min(indent(line.text) for line in [*prose, *rows])):
        lines = [line.cut(min(margin, len(line.text))) for line in lines]
    try:
        if format in emoji.FORMATS or (not format and any(map(emoji.is_emoji, rows[:99]))):
            sketch = emoji.read(rows, format)
        elif are_lists(rows):
            sketch = _as_list(interpret([_bracketed(row) for row in rows], format, given or count))
        else:
            sketch = _read_labelled(lines, format, given or count)
    except TextError as error:
        line = next((line for line in rows if line.at <= error.at <= line.end), None)
        if line and is_prose(line):
            raise TextError(line.at, "there are words among the rows; give one board") from None
        raise
    _check_no_row(prose, sketch.cols)
    if sketch.rows == len(rows) < sum(rows[0].at <= line.at <= rows[-1].end for line in lines):
        sketch = sketch.remark("blank lines between rows skipped")
    return sketch.remark(*skipped(prose))._replace(stated=count)


def _size_title(rows: list[Line]) -> re.Match[str] | None:
    """A first line such as `16x30`, `16x30/99` or `16 30 99`, if it is the size of the rest."""
    size = re.fullmatch(_SIZE, rows[0].text) if len(rows) > 1 else None
    if not size or (len(rows[0].text) == len(rows[1].text) and not re.search("[/9]", size[0])):
        return None
    height, width = len(rows) - 1, len(re.findall(CELL, rows[-1].text[:9999]))
    sides = {int(size["one"]), int(size["other"])}
    fits = height in sides if size["by"] else sides == {height, width} and max(sides) > 8
    return size if fits else None


def _unwrapped(lines: list[Line]) -> list[Line]:
    """The rows, less whatever wraps every one of them."""
    rows = filled(lines)
    for wrapping in map(re.compile, _WRAPPINGS):
        if rows and all(wrapping.fullmatch(row.text) for row in rows):
            return [row.cut(*m.span("row")) for row in rows if (m := wrapping.fullmatch(row.text))]
    return lines


def _check_no_row(prose: list[Line], cols: int) -> None:
    """Refuse a row with a remark after it, which would otherwise be skipped as a title."""
    for line in prose if cols > 2 else ():
        row = re.match(rf"(?:[\s,;|]*+{CELL}){{{cols}}}(?=[\s,;|])", line.text)
        if row and re.search(r"[\d.?]", row[0]) and is_prose(line) and not stated_count([line]):
            raise TextError(line.at + row.end(), "there are words after this row; remove them")


def _read_labelled(lines: list[Line], format: str | None, count: Count | None) -> Sketch:
    # Forced, the native format is read to the letter, even if a row counts 0123.
    is_literal = format == "native" and not any(line.text.strip(SYMBOLS) for line in lines)
    body, labelled_cols, has_labels = (lines, None, False) if is_literal else without_labels(lines)
    rows = split_rows(body, format)
    sketch = interpret(rows, format, count)
    if labelled_cols not in (None, sketch.cols):
        message = f"this row has {counted(sketch.cols, 'cell')} under {labelled_cols} column labels"
        raise TextError(rows[0].line.at, message)
    return sketch.remark("labels skipped") if has_labels else sketch


def find_list(text: str, lines: list[Line]) -> int | None:
    """Where a list of rows opens: the one called `board`, or the first if there is no grid."""
    if "[" not in text and "{" not in text:
        return None
    match = re.search(rf"""board["']?\s*+[:=]\s*+{_LIST}""", text)
    if not match and not _is_typed_grid(part_prose(lines)[0]):
        match = re.search(_LIST, text) or re.match(r"\s*+\[(?=\s*+]\s*+$)", text)
    return match.end() if match else None


def _is_typed_grid(lines: list[Line]) -> bool:
    return len(lines) > 1 and all(
        len(line.text) > 1 and not re.search(r"[][{}]", line.text) for line in lines
    )


def read_list(text: str, start: int, format: str | None, given: Count | None) -> Sketch:
    """A list of lists of cells, or of strings, in the syntax of JSON, Python, Java or NumPy."""
    rows, at = bulk.tall_list(text, start)
    cells, has_strings = len(rows), False
    while not (end := _END.match(text, at)):
        if not (item := _ITEM.match(text, at)):
            at += len(text[at : at + 99]) - len(text[at : at + 99].lstrip(", \t\n"))
            raise TextError(at, _why_not_a_row(text, at))
        group = item.lastindex or 0
        line = Line(item.start(group), item[group])
        has_strings = group > 2
        rows.append(Row(line, line.text) if has_strings else _listed_row(line))
        at, cells = item.end(), cells + max(1, len(rows[-1].cells))
        if cells > MAX_CELLS:
            raise InputError(f"this board is past the limit of {MAX_CELLS:,} cells")
    if not cells or not rows[0].cells:
        raise TextError(start - 1, "this list holds no cells")
    check_size(len(rows), check_rectangle(rows))
    count = stated_count([Line(0, text[:start]), Line(end.end(), text[end.end() :])])
    if has_strings and not format and _is_exercism(rows):
        format = "exercism"
    elif not has_strings and not format and _is_tiny_loss(rows):
        format = "leetcode"
    sketch = interpret(rows, format, given or count)
    if not has_strings:
        sketch = _as_list(sketch)
    if find_list(text[end.end() :], []) is not None:
        if sketch.cols == 1 and has_strings:
            raise TextError(end.end(), "put one pair of brackets round all the rows")
        sketch = sketch.remark("later lists skipped")
    return sketch._replace(stated=count)


def are_lists(lines: list[Line]) -> bool:
    """Whether each line is a list of its own, as a loop of `print(row)` leaves them."""
    return len(lines) > 1 and all(re.fullmatch(_ROW_LIST, line.text) for line in lines)


def _bracketed(line: Line) -> Row:
    return _listed_row(line.cut(line.text.index("[") + 1, line.text.index("]")))


def _as_list(sketch: Sketch) -> Sketch:
    return sketch._replace(format="leetcode") if sketch.format == "leetcode-rows" else sketch


def _listed_row(line: Line) -> Row:
    line = Line(line.at, line.text.rstrip().removesuffix(","))
    if "\n" in line.text:  # a long row, wrapped inside a comment block
        line = Line(line.at, re.sub(r"(?<=\n)([ \t]*+)\*(?= )", r"\1 ", line.text))
    return tokenised(line, "," if "," in line.text else None)


def _why_not_a_row(text: str, at: int) -> str:
    if text[at : at + 1] in ("[", "{") and re.match(r".[^]}]*?[\[{]", text[at : at + 999]):
        return "these lists nest too deeply, or one is not closed: a board is a list of rows"
    if not re.search(r"[]}]", text[at:]):
        return "the list of rows is cut short"
    return f"expected a row or the end of the list, not {quote(text[at : at + 21])}"


def _is_exercism(rows: list[Row]) -> bool:
    used = set("".join([row.cells for row in rows]))
    return used <= set(" *12345678") and bool(used & set(" *"))


def _is_tiny_loss(rows: list[Row]) -> bool:
    """An exploded mine amid ones: LeetCode's, though it has no other letter to say so."""
    return len(rows) < 4 and "".join([row.cells for row in rows]).strip("1") == "X"
