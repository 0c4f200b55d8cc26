"""Split typed lines into cells. A blank may be a separator, indentation or an opened zero."""

import re
from collections.abc import Sequence

from mssolve.errors import InputError
from mssolve.formats.dialects import CODES
from mssolve.formats.sketch import DIGITS, Row, Sketch, check_rectangle
from mssolve.formats.text import Line, TextError, filled, indent, quote
from mssolve.grid import MAX_CELLS, check_size

_OPENED = DIGITS + " "
_SPACES = "if blanks are opened zeros, use --format spaces"
_NUMBERS = CODES | {digit: digit for digit in DIGITS}
_TOKENS = {"": " "} | {n + point: _NUMBERS[n] for n in _NUMBERS for point in ("", ".", ".0")}


def split_rows(lines: list[Line], format: str | None) -> list[Row]:
    rows = filled(lines)
    text = "\n".join([line.text for line in rows])
    keep_blanks = format in ("spaces", "exercism")
    if keep_blanks or (format in (None, "kata") and _is_exercism(rows, text)):
        return _by_column(lines, margins=True, pitch=1 if format != "spaces" else None)
    if all(line.text.strip().endswith("|") for line in rows):
        rows = lines = [_inside_bars(line) for line in rows]
        text = "\n".join([line.text for line in rows])
    for separator in ",;|\t":
        if 2 * sum(separator in line.text.strip() for line in rows) > len(rows) or (
            separator != "\t" and separator in rows[0].text and len(rows) < 3
        ):
            return _delimited(rows, separator)
    if " " in rows[0].text.strip() and _is_matrix(text):
        return [tokenised(line, None) for line in rows]
    if (format == "mrgris" or (not format and "x" in text)) and _is_one_line_board(text):
        return [Row(rows[0].cut(*word.span()), word[0]) for word in re.finditer(r"\S+", text)]
    squeezed = [Row(line, line.text.replace(" ", "").replace("\t", "")) for line in rows]
    if "0" in text or not any(" " in line.text for line in lines):
        return squeezed
    return _with_blank_zeros(lines, squeezed, format)


def tokenised(line: Line, separator: str | None) -> Row:
    """The cells between separators, each perhaps padded or quoted. An empty one is a blank."""
    check_size(1, line.text.count(separator or " ") // (1 if separator else 4) + 1)
    bare = line.text.replace('\\"', "").replace('"', "").replace("'", "")
    tokens = list(map(str.strip, bare.split(separator)))
    cells = "".join(map(_TOKENS.get, tokens, tokens))
    if len(cells) != len(tokens):
        long = next(token for token in tokens if len(_TOKENS.get(token, token)) > 1)
        raise TextError(line.at + max(0, line.text.find(long)), f"{quote(long)} is not a cell")
    return Row(line, cells)


def _is_matrix(text: str) -> bool:
    """Whether these are ms-toollib's numbers without their brackets."""
    has_code = re.search(r"(?<!\S)(?:-1|1[01])(?!\S)", text)
    return bool(has_code and re.fullmatch(r"[-\d\s]++", text) and not re.search(r"\S{3}", text))


def _is_one_line_board(text: str) -> bool:
    """mrgris ends a row at any blank."""
    return bool(re.fullmatch(r" *+(?:[.0-8x*]{2,}+ *+)++", text))


def _is_exercism(rows: list[Line], text: str) -> bool:
    return " " in text and "*" in text and not text.strip("* \n")


def _inside_bars(line: Line) -> Line:
    start = line.text.find("|") + 1 if line.text.lstrip().startswith("|") else 0
    return line.cut(start, line.text.rfind("|"))


def _delimited(lines: list[Line], separator: str) -> list[Row]:
    rows = [tokenised(line, separator) for line in lines]
    if not any(row.cells.strip() for row in rows):
        raise TextError(lines[0].at, "there are separators here but no cells")
    if any("0" in row.cells for row in rows) or not _blanks_fit(rows):
        # Blanks are not zeros here, so only a spreadsheet's empty margins may be blank.
        rows = [row for row in rows if row.cells.strip()]
        left = min(indent(row.cells) for row in rows)
        if not any("0" in row.cells for row in rows) and _blanks_fit(rows):
            if separator == "|":  # a Markdown table with an empty heading
                return rows
            if left:
                _refuse_blanks(rows, separator)
        right = max(len(row.cells.rstrip()) for row in rows)
        rows = [Row(row.line, row.cells[left:right]) for row in rows]
        if any("0" in row.cells for row in rows) or not _blanks_fit(rows):
            _refuse_blanks(rows, separator)
    elif separator != "|" and all(row.cells.endswith(" ") for row in rows):
        raise TextError(
            lines[0].at + len(lines[0].text) - 1,
            "every row ends in an empty cell: write 0 if it is a zero, or else remove it",
        )
    return rows


def _refuse_blanks(rows: list[Row], separator: str) -> None:
    for line, cells, _ in rows:
        if " " in cells:
            gap = re.search(rf"(?:^|[{separator}])(?=[ \"']*(?:[{separator}]|$))", line.text)
            message = "this cell is empty: write 0 for an opened zero or . for a covered cell"
            raise TextError(line.at + (gap.end() if gap else 0), message)


def _with_blank_zeros(lines: list[Line], squeezed: list[Row], format: str | None) -> list[Row]:
    """Blanks are zeros if, as in a real game, they touch nothing but opened cells."""
    rows = _by_column(lines, margins=False)
    if not _blanks_fit(rows):
        check_rectangle(squeezed, hint=f"; {_SPACES}")
        return squeezed
    if not any(" " in row.cells.rstrip() or row.cells.isspace() for row in rows) and not all(
        len(row.line.text) == len(rows[0].line.text) for row in rows
    ):
        check_rectangle(squeezed, hint=f"; {_SPACES}")
    if format is None:
        texts = [row.line.text for row in rows]
        right = max(min(map(len, texts)), *(len(text.rstrip()) for text in texts))
        wider = _by_column([row.line.cut(0, right) for row in rows], margins=True)
        if len(wider[0].cells) > len(rows[0].cells) and _blanks_fit(wider):
            is_solution = "*" in (text := "".join(texts)) and not text.strip("*" + _OPENED)
            raise InputError(
                "the blanks beside this board can be read in more than one way; choose one:\n"
                "  --format spaces     they are opened zeros\n"
                "  --format native     they are only indentation"
                + "\n  --format exercism   they are the zeros of a layout"
                * is_solution
            )
    return rows


def _by_column(lines: list[Line], *, margins: bool, pitch: int | None = None) -> list[Row]:
    """Cells by their place in the line, with or without the blank margins."""
    texts = [line.text for line in filled(lines)] or [line.text for line in lines]
    left = min(map(indent, texts))
    right = max(len(text if margins else text.rstrip()) for text in texts)
    pitch = pitch or next(step for step in (4, 3, 2, 1) if _has_pitch(texts, left, step))
    if right - left == 1:
        pitch = 1
    start = left % pitch if margins else left
    cols = len(range(start, right, pitch))
    if len(texts) * cols > MAX_CELLS:
        check_size(len(texts), cols)
    has_blanks = any(" " in text[start:right:pitch] for text in texts)
    first, last = next(iter(filled(lines)), lines[0]), (filled(lines) or lines)[-1]
    kept = [
        line
        for line in lines
        if line.text.strip()
        or len(line.text) >= right
        or (has_blanks and first.at < line.at < last.at)  # an editor has trimmed a row of zeros
    ]
    check_size(len(kept), cols)
    rows = [Row(line, line.text[start:right:pitch].ljust(cols)) for line in kept]
    return rows if margins or _blanks_fit(rows) else [row for row in rows if row.cells.strip()]


def _has_pitch(texts: list[str], left: int, pitch: int) -> bool:
    """Whether cells stand `pitch` apart, with at least one pair side by side."""
    gaps = (text[left + offset :: pitch] for text in texts for offset in range(1, pitch))
    beside = rf"\S {{{pitch - 1}}}\S"
    return pitch == 1 or (
        not any(map(str.strip, gaps)) and any(re.search(beside, text) for text in texts)
    )


def _blanks_fit(rows: Sequence[Row]) -> bool:
    cols = max(len(row.cells) for row in rows)
    if len(rows) * cols > MAX_CELLS:
        return False
    cells = "".join([row.cells.ljust(cols, "0") for row in rows])
    closed = "".join(symbol for symbol in set(cells) - set(_OPENED) if symbol.isascii())
    return " " not in cells or not Sketch("", cols, cells).touches(" ", closed + "?")
