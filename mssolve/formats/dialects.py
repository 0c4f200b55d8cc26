"""The dialects that are a bare grid, and the choice between those whose symbols collide."""

from collections.abc import Sequence
from typing import NamedTuple

from mssolve.errors import InputError
from mssolve.formats.sketch import DIGITS, HIDDEN, Row, Sketch, symbols, translate
from mssolve.formats.text import Count

# ms-toollib's numbers of two characters, each as a private-use character.
CODES = {
    code: chr(0xE000 + index)
    for index, code in enumerate(["-1", "10", "11", "12", "14", "15", "16", "18"])
}
_MINUS_ONE = CODES["-1"]
_COVERS = ".?#-_HUX"
_TYPED = {_COVERS: ".", "F*!": "F", " ": "0"}
_NUMBERED = dict(zip(DIGITS, HIDDEN, strict=True))
_TOOLLIB = dict(zip(list(CODES.values())[1:], ".F..XX.", strict=True))


class Dialect(NamedTuple):
    format: str
    table: dict[str, str]
    meaning: str  # what sets it apart, for someone who has to choose
    is_layout: bool = False

    def read(self, rows: Sequence[Row]) -> Sketch:
        return translate(self.format, rows, self.table, is_layout=self.is_layout)


_NATIVE = Dialect(
    "native", symbols(_TYPED), "a position: . is covered, as are - ? # x, and * is a flag"
)
_DOTS = Dialect("mrgris", symbols(_TYPED | {".": "0"}), ". is an opened zero")
_DASHES = Dialect("tatham-text", symbols(_TYPED | {"-_": "0"}), "a dash is an opened zero")
_CODEWARS = Dialect("codewars", symbols(_TYPED | {"X": "F"}), "x is a mine")
_KATA = Dialect("kata", symbols({"*": "M", ". ": "E"} | _NUMBERED), "a layout: * is a mine", True)
_LEETCODE = Dialect("leetcode-rows", symbols({"B": "0", "M": "M", "E": "E", "X": "X"}), "", True)
_MATRIX = Dialect("ms-toollib", symbols(_TOOLLIB), "")
_MINED_MATRIX = Dialect("ms-toollib", _NUMBERED | {_MINUS_ONE: "M"}, "", True)
_OPENENV = Dialect("openenv", symbols({_MINUS_ONE: "."}), "")

FORCED = {
    dialect.format: dialect
    for dialect in (_NATIVE, _DOTS, _DASHES, _CODEWARS, _KATA, _LEETCODE, _MATRIX, _OPENENV)
} | {"leetcode": _LEETCODE, "exercism": _KATA._replace(format="exercism"), "spaces": _NATIVE}


def interpret(rows: Sequence[Row], format: str | None, count: Count | None = None) -> Sketch:
    """Give the symbols their meaning: the one that `format` names, or the only one that fits."""
    typed = set("".join([row.cells for row in rows]))
    used = {symbol.upper() if symbol.isascii() else symbol for symbol in typed}
    if _MINUS_ONE in used and format in (None, "ms-toollib"):
        layout = _MINED_MATRIX.read(rows)
        if format or (len(used) > 1 and _is_possible(layout, count)):
            return layout
        return _OPENENV.read(rows).remark("-1 is covered")
    if format:
        sketch = FORCED[format].read(rows)
    elif used & set(_TOOLLIB):
        sketch = _MATRIX.read(rows)
    elif _is_leetcode(rows, used):
        sketch = _LEETCODE.read(rows)
    else:
        sketch = _choose(rows, used, count)
    return sketch if sketch.is_layout else _with_legend(sketch, typed)


def _is_leetcode(rows: Sequence[Row], used: set[str]) -> bool:
    """On a board with a typo, the commoner letters say which of them is the typo."""
    if not used & set("MEB"):
        return False
    cells = "".join([row.cells for row in rows]).upper()
    return sum(map(cells.count, "MEB")) > sum(map(cells.count, ".?#-_HUF*!0"))


def _candidates(used: set[str]) -> list[Dialect]:
    """The dialects in which someone might have written these symbols, likeliest first."""
    covers = used & set(_COVERS)
    has_digits = bool(used & set(DIGITS))
    finished = "*" in used and has_digits and "0" not in used
    found = []
    if "." in used and (len(covers) > 1 or finished):
        found.append(_DOTS)
    if covers & set("-_") and "0" not in used and (covers - set("-_") or finished):
        found.append(_DASHES)
    if "X" in used and covers & set("?."):
        found.append(_CODEWARS)
    if "*" in used and (used <= set("*. ") or used <= set("* " + DIGITS)):
        found.append(_KATA)
    # Two symbols for a covered cell are unlikely, unless one is a question mark or 0 is the zero.
    if len(covers) < 2 or not found or (used & set("?0") and covers != set("?X")):
        found.append(_NATIVE)
    return found


def _choose(rows: Sequence[Row], used: set[str], count: Count | None) -> Sketch:
    readings = {dialect.meaning: dialect.read(rows) for dialect in _candidates(used)}
    if len(readings) == 1:
        return next(iter(readings.values()))
    # A game opens everything beside a zero. Where it has done so, the zeros are plain to see.
    flooded = [
        sketch
        for sketch in readings.values()
        if sketch.format in (_DOTS.format, _DASHES.format)
        and "." in sketch.cells
        and not sketch.touches("0", ".")
    ]
    possible = {how: sketch for how, sketch in readings.items() if _is_possible(sketch, count)}
    if len(possible) > 1 and not flooded:
        options = "".join(f"\n  --format {one.format:12} {how}" for how, one in possible.items())
        raise InputError(f"this board can be read in more than one way; choose one:{options}")
    # If nothing fits, the nearest reading is the one whose contradiction is worth explaining.
    nearest = flooded or possible.values() or readings.values()
    return min(nearest, key=lambda sketch: sketch.faults().bit_count())


def _is_possible(sketch: Sketch, count: Count | None) -> bool:
    if count and not count.is_left:
        known = sketch.cells.count("M") + sketch.cells.count("F")
        if not known <= count.mines <= known + sketch.cells.count("."):
            return False
    return not sketch.faults()


def _with_legend(sketch: Sketch, used: set[str]) -> Sketch:
    """Say what was made of every symbol, unless they all mean what the native ones do."""
    table = FORCED[sketch.format].table
    if sketch.format in (_MATRIX.format, _OPENENV.format) or all(table[s] == s for s in used):
        return sketch
    own = {"mrgris": ".x*", "tatham-text": "-?*!", "codewars": "?x"}.get(sketch.format, "")
    if not used <= set(own + DIGITS):
        sketch = sketch._replace(format="grid")
    for meaning, name in (("0", "zero"), (".", "covered"), ("F", "flag")):
        if spellings := [s.strip() or "space" for s in sorted(used - {"0"}) if table[s] == meaning]:
            sketch = sketch.remark(f"{' '.join(spellings)} = {name}")
    return sketch
