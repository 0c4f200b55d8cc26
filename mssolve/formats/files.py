"""Files whose header gives the size: `.mine`, the kata, and Metasweeper's `.board`."""

import operator
import re
from collections.abc import Sequence

from mssolve.board import Position
from mssolve.errors import InputError
from mssolve.formats.dialects import FORCED
from mssolve.formats.emoji import PICTURES, plain
from mssolve.formats.sketch import (
    DIGITS,
    HIDDEN,
    Row,
    Sketch,
    check_rectangle,
    symbols,
    translate,
)
from mssolve.formats.text import (
    MAX_PROSE,
    Count,
    Line,
    TextError,
    board_size,
    indent,
    is_prose,
    number,
)
from mssolve.game import Game
from mssolve.grid import MAX_CELLS
from mssolve.words import counted

_MINE_HEADER = r"\s*+(\d++)[xX](\d++)[xX](\d++)\s*+"
_KATA_HEADER = r"\s*+(?:(\d++)[ \t]++(\d++)|Field #\d++:)\s*+"
_SECTION = r"\s*+\[(real|view)\]\s*+"
_MINE = symbols({"H": "E", "FIO": "F", "?M": "M"})
_JAVA = symbols({"hH": "E", "MF": "F", "m": "M"}, either_case=False)
_REAL = symbols({"*@": "M"} | dict(zip(DIGITS, HIDDEN, strict=True)))
_VIEW = symbols({"U?#": ".", "F": "F", "X@*": "X"})


def _rows(lines: Sequence[Line], header: Line, size: tuple[int, int]) -> list[Row]:
    """The rows under a header, which must be as many and as wide as it says."""
    lines = [line.cut(indent(line.text)) for line in lines]
    rows = [Row(line, line.text.rstrip()) for line in lines]
    if size[0] != size[1] == len(rows) and all(len(row.cells) == size[0] for row in rows):
        raise TextError(header.at, "the width and the height are swapped in the header")
    if rows:
        check_rectangle(rows[: size[0]], size[1])
    if len(rows) != size[0]:
        at = rows[size[0]].line.at if len(rows) > size[0] else (lines or [header])[-1].end
        raise TextError(at, f"the header says {counted(size[0], 'row')}, not {len(rows):,}")
    return rows


def from_header(lines: list[Line]) -> list[Line]:
    """The lines below any title."""
    for index, line in enumerate(lines[:MAX_PROSE]):
        if not is_prose(line) or re.fullmatch(_KATA_HEADER, line.text):
            return lines[index:]
    return lines


def is_mine_file(lines: list[Line]) -> bool:
    if not (header := re.fullmatch(_MINE_HEADER, lines[0].text)):
        return False
    # `1x2x1` may be the first row of a grid whose covered cells are x.
    width = len(header[0].strip())
    is_row = width < 9 and "9" not in header[0] and header[1] != str(width) and header[1] < "4"
    return not (is_row and all(len(line.text.strip()) == width for line in lines))


def read_mine_file(lines: list[Line], format: str | None) -> Sketch:
    if not (header := re.fullmatch(_MINE_HEADER, lines[0].text)):
        raise TextError(lines[0].at, "a .mine file starts with WIDTHxHEIGHTxMINES, as in 4x3x2")
    size = board_size(header[2], header[1], lines[0].at)
    total = number(header[3], lines[0].at + header.start(3), "the number of mines")
    # Free text may follow the grid, but a further row means that the header is wrong.
    extra = [line for line in lines[size[0] + 1 :][:1] if _is_row(line, size[1])]
    rows = _rows(lines[1 : size[0] + 1] + extra, lines[0], size)
    used = set("".join([row.cells for row in rows]))
    is_java = format == "java" or (not format and used & set("Mmh") and not used & set("?IOf"))
    sketch = translate("java" if is_java else "mine", rows, _JAVA if is_java else _MINE)
    sketch = sketch._replace(stated=Count(total))
    accounts_for_all = sketch.cells.count("M") + sketch.cells.count("F") == total
    is_layout = accounts_for_all and not sketch.faults()
    if is_layout and not format and used & set("Mmh") == {"M"} and is_java:
        raise InputError(
            "M can be read in two ways; choose one:\n"
            "  --format mine   a covered mine, as JSMinesweeper has it\n"
            "  --format java   a flag"
        )
    if is_layout and ("M" in sketch.cells or (is_java and "h" in used)):
        return sketch._replace(is_layout=True)
    if "M" in sketch.cells:
        sketch = sketch.remark("the marked mines do not make a layout, so they count as covered")
    return sketch._replace(cells=sketch.cells.replace("M", ".").replace("E", "."))


def _is_row(line: Line, cols: int) -> bool:
    return len(line.text.strip()) == cols and not is_prose(line)


def write_mine_file(board: Position | Game, format: str) -> str:
    sketch = Sketch.of(board)
    if not sketch.stated:
        raise InputError("a .mine file needs the total: give --mines")
    # A flag on a safe cell is dropped, since it would spoil the layout.
    spellings = "HMmm" + "h" * 10 if format == "java" else "HF??" + "H" * 10
    header = f"{sketch.cols}x{sketch.rows}x{sketch.stated.mines}"
    return "\n".join([header, *sketch.spell(".FMXf" + HIDDEN, spellings)])


def is_kata(lines: list[Line]) -> bool:
    """`1 2` may also be the first row of a grid with spaces between its cells."""
    header = re.fullmatch(_KATA_HEADER, lines[0].text)
    if not header or not header[1]:
        return bool(header)
    next_row = "".join(line.text.strip() for line in lines[1:2])
    return bool(re.fullmatch(r"[.*]\S*", next_row)) or len(header[1] + header[2]) > 4


def read_kata(lines: list[Line]) -> Sketch:
    """The fields of the kata's input, or of its numbered answer."""
    starts = [index for index, line in enumerate(lines) if re.fullmatch(_KATA_HEADER, line.text)]
    fields: list[Sketch] = []
    cells = 0
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        header, body, words = lines[start], lines[start + 1 : end], lines[start].text.split()
        if words == ["0", "0"] and fields:
            break
        if words[0] != "Field":
            size = board_size(words[0], words[1], header.at)
        elif body:
            size = len(body), len(body[0].text.strip())
        else:
            raise TextError(header.end, "this field has no rows")
        if (cells := cells + size[0] * size[1]) > MAX_CELLS:
            raise TextError(header.at, f"these fields are past the limit of {MAX_CELLS:,} cells")
        fields.append(FORCED["kata"].read(_rows(body, header, size)))
    if len(fields) == 1:
        return fields[0]
    return fields[0]._replace(later=tuple(fields[1:])).remark(f"field 1 of {len(fields):,}")


def write_kata(*games: Game) -> str:
    """The kata's answer: each field with its mines and all its numbers."""
    return "\n\n".join(
        "\n".join([f"Field #{place}:", *_solution(game)]) for place, game in enumerate(games, 1)
    )


def _solution(game: Game) -> list[str]:
    return Sketch.of(Game(game.layout)).spell(HIDDEN + "M", DIGITS + "*")


def is_metasweeper(lines: list[Line]) -> bool:
    return any(re.fullmatch(_SECTION, line.text) for line in lines[:50])


def read_metasweeper(lines: list[Line]) -> Sketch:
    keys: dict[str, Line] = {}
    sections: dict[str, list[Line]] = {}
    section: list[Line] = []
    pictures = str.maketrans(PICTURES)
    for line in lines:
        if name := re.fullmatch(_SECTION, line.text):
            section = sections.setdefault(name[1], [])
            section.append(line)
        elif key := re.match(r"\s*+(\w++):\s*+", line.text):
            keys[key[1]] = line.cut(key.end(), len(line.text.rstrip()))
        elif not (line.text.lstrip().startswith("#") and (" " in line.text.strip() or not section)):
            section.append(Line(line.at, plain(line.text).translate(pictures)))
    if not sections or not {"rows", "columns", "mines"} <= set(keys):
        raise TextError(0, "a .board file needs rows:, columns:, mines:, and [real] or [view]")
    size = board_size(keys["rows"].text, keys["columns"].text, keys["rows"].at)
    count = Count(number(keys["mines"].text, keys["mines"].at, "the number of mines"))
    grids = {
        name: translate(
            "metasweeper", _rows(body, header, size), _REAL if name == "real" else _VIEW
        )
        for name, (header, *body) in sections.items()
    }
    sketch = _overlay(grids["view"], grids["real"]) if len(grids) > 1 else grids.popitem()[1]
    return sketch._replace(stated=count, is_layout="real" in sections)


def _overlay(view: Sketch, real: Sketch) -> Sketch:
    real.game()  # checks its numbers
    both = {f"{shown}M": "M" for shown in "U?@*"} | {"FM": "F", "XM": "X"}
    for digit, hidden in zip(DIGITS, HIDDEN, strict=True):
        both |= {digit + hidden: digit, "F" + hidden: "f", "#" + hidden: "f"}
        both |= {"U" + hidden: hidden, "?" + hidden: hidden}
    shown = "".join([row.cells for row in view.source]).upper()
    cells = "".join(map(both.get, map(operator.add, shown, real.cells), "!" * len(shown)))
    if (clash := cells.find("!")) >= 0:
        row, col = divmod(clash, view.cols)
        raise TextError(view.source[row].place(col), f"[view] and [real] differ at ({row}, {col})")
    return view._replace(cells=cells)


def write_metasweeper(board: Position | Game) -> str:
    sketch = Sketch.of(board)
    if not sketch.stated:
        raise InputError("a .board file needs the total: give --mines")
    header = ["# MINESWEEPER-BOARD v0.1", "# Render: ascii", f"rows: {sketch.rows}"]
    header += [f"columns: {sketch.cols}", f"mines: {sketch.stated.mines}", "game_mode: classic"]
    real = ["[real]", *_solution(board)] if isinstance(board, Game) else []
    return "\n".join([*header, *real, "[view]", *sketch.spell("f.M" + HIDDEN, "F" + "U" * 11)])
