"""Boards of emoji, and Discord's, where a cell between `||` is covered but tells the truth."""

import re
from collections.abc import Callable

from mssolve.errors import InputError
from mssolve.formats.labels import without_labels
from mssolve.formats.sketch import DIGITS, HIDDEN, Row, Sketch, symbols, translate
from mssolve.formats.text import Line, TextError, filled, quote
from mssolve.game import Game
from mssolve.grid import MAX_CELLS, check_size

FORMATS = ("emoji", "discord")

_NUMBERS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight"]
_NAMES = dict(zip(_NUMBERS, DIGITS, strict=True)) | {
    "nine": "9",
    "bomb": "💣",
    "boom": "💥",
    "collision": "💥",
    "triangular_flag_on_post": "🚩",
    "question": "❓",
    "x": "❌",
    "white_large_square": "⬜",
    "black_large_square": "⬛",
    "blue_square": "🟦",
    "green_square": "🟩",
}
_SQUARES = "⬜⬛🟦🟩🟫🟪🟨🟧🟥🔲🔳◻◼◽◾▫▪□■⏹█▓▒░"
_MINES = "💣💥*"
PICTURES = {"⬜": "U", "🚩": "F", "❓": "?", "💥": "X", "💣": "@", "❌": "#"}  # Metasweeper's

_TOKEN = r"\|\|[^|]++\|\||<a?:\w++:\d++>|:\w++:|[^\s,;]"
_SPOILER = r"\|\| ?(?:[:<`]|[^\x00-\x7f])|\|\|[^|\s]{1,3}\|\| ?\|\|"


def plain(text: str) -> str:
    """`text` with each keycap as its digit."""
    return text.replace("\N{VARIATION SELECTOR-16}", "").replace("\u20e3", "")


def is_emoji(line: Line) -> bool:
    start = line.text[:200]
    if not start.isascii() and set(start) & {*_SQUARES, *PICTURES, *"⚑⚐\u20e3"}:
        return True
    return bool(re.search(r":[a-z_]{3,}:", start) or ("||" in start and re.search(_SPOILER, start)))


def read(lines: list[Line], format: str | None) -> Sketch:
    lines = filled(lines)
    if format == "discord" or any("||" in line.text for line in lines):
        return _read_spoilers(lines)
    lines, _, has_labels = without_labels(lines)
    rows = _rows(lines, _picture)
    used = set("".join([row.cells for row in rows]))
    squares = sorted(used & set(_SQUARES))

    def reading(zero: str = "") -> Sketch:
        meanings = {_SQUARES + "❓❔❌?.#": ".", "🚩⛳⚑⚐🏴🏁F": "F", _MINES: "X", zero: "0"}
        return translate("emoji", rows, symbols(meanings)).remark(*["labels skipped"] * has_labels)

    sketch = reading()
    if squares and "0" not in used and (len(squares) > 1 or used & set("❓❔" + _MINES)):
        # One kind of square may be the opened zero, if it touches nothing covered.
        fits = {zero: reading(zero) for zero in squares}
        fits = {z: s for z, s in fits.items() if not s.touches("0", ".") and not s.faults()}
        if len(fits) == 1:
            zero, sketch = fits.popitem()
            sketch = sketch.remark(f"{zero} = zero")
        elif len(squares) > 1:
            raise InputError(f"either of {' '.join(squares)} may be the opened zero: write it as 0")
    if "X" in sketch.cells and not set(sketch.cells) & set(".F"):  # a solution, not a lost game
        cells = sketch.cells.translate(str.maketrans(DIGITS + "X", HIDDEN + "M"))
        return sketch._replace(cells=cells, is_layout=True)
    return sketch


def _read_spoilers(lines: list[Line]) -> Sketch:
    mines: set[str] = set()  # each bot has an emoji of its own, and the numbers confirm it

    def symbol(token: str) -> str | None:
        picture = _picture(token.strip("| `")) or token.strip("| `") or "0"
        is_covered = token.startswith("||")
        if picture in _SQUARES:
            picture = "0"
        if picture in set(DIGITS):
            return HIDDEN[int(picture)] if is_covered else picture
        mines.add("*" if picture in _MINES else picture)
        return None if len(mines) > 1 or picture in "9|" else "M" if is_covered else "X"

    table = symbols({cell: cell for cell in HIDDEN + "MX"}, either_case=False)
    return translate("discord", _rows(lines, symbol), table, is_layout=True)


def _picture(token: str) -> str | None:
    name = re.fullmatch(r"<?a?:(\w+):\d*>?", token)
    return _NAMES.get(name[1]) if name else token if len(token) == 1 else None


def _rows(lines: list[Line], symbol: Callable[[str], str | None]) -> list[Row]:
    known: dict[str, str] = {}
    rows = []
    for line in lines:
        if len(line.text) > MAX_CELLS:  # count, without holding them all
            check_size(len(lines), sum(1 for _ in re.finditer(_TOKEN, plain(line.text))))
        tokens = re.findall(_TOKEN, plain(line.text))
        check_size(len(lines), max(1, len(tokens)))
        for token in dict.fromkeys(tokens):
            if not (cell := known.get(token) or symbol(token)):
                at = line.at + max(0, line.text.find(token))
                raise TextError(at, f"{quote(token)} is not a cell")
            known[token] = cell
        rows.append(Row(line, "".join(map(known.__getitem__, tokens))))
    return rows


def write_discord(game: Game) -> str:
    names = [f":{name}:" for name in [*_NUMBERS, "boom"]]
    spoilers = [f"||{name}||" for name in names]
    table = dict(zip(DIGITS + "X" + HIDDEN + "M", names + spoilers, strict=True))
    unflagged = Game(game.layout, game.position.without_flags(), game.exploded)
    return "\n".join(" ".join(map(table.__getitem__, row)) for row in Sketch.of(unflagged).spell())
