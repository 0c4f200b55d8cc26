"""Discord's spoilers: a cell between `||` is covered, but its text tells the truth."""

import re
from dataclasses import replace
from functools import cache

from mssolve.formats import grids
from mssolve.formats.format import Format, Options, Reading, Source
from mssolve.formats.grids import typed
from mssolve.formats.grids.blanks import Cut
from mssolve.formats.grids.cuts import Cutter
from mssolve.formats.grids.symbols import EMOJI_NAME, NUMBER_NAMES, SQUARES, picture
from mssolve.formats.prose import is_prose
from mssolve.formats.sketch import DIGITS, HIDDEN, HIDE, Sketch, Symbols
from mssolve.formats.text import Excerpt, quote
from mssolve.game import Game

_TOKEN = rf"\|\|[^|]++\|\||{EMOJI_NAME}|[^\s,;]"
_SPOILER = r"\|\| ?(?:[:<`]|[^\x00-\x7f])|\|\|[^|\s]{1,3}\|\| ?\|\|"


def _recognise(source: Source) -> bool:
    """With no mine, a game that has begun has no spoiler left."""
    marked = (line for line in source.head[:99] if "||" in line or ":zero:" in line)
    rows = [line for line in marked if not is_prose(line)]
    if any(re.search(_SPOILER, row) for row in rows):
        return True
    cells = (line for line in source.head if not is_prose(line))
    return bool(rows) and not any(line.replace(":zero:", "").strip() for line in cells)


class _Spoilers(Cutter):
    def cuts(self, lines: Excerpt) -> list[Cut]:
        rows = lines.stripped()
        mines: set[str] = set()  # each bot has an emoji of its own, and the numbers confirm it

        @cache
        def cell(token: str) -> str:
            shown, is_covered = picture(token.strip("| `")), token.startswith("||")
            if shown in HIDE or (shown in SQUARES and token != "|"):  # or an empty spoiler
                number = shown if shown in HIDE else "0"
                return HIDE[number] if is_covered else number
            mines.add("*" if shown in "💣💥" else shown)
            if len(mines) > 1 or shown in "9":
                row = next(at for at, text in enumerate(rows.texts) if token in text)
                raise rows.error(f"{quote(token)} is not a cell", row, rows.texts[row].find(token))
            return "M" if is_covered else "X"

        def split(row: str) -> str:
            if len(row) > self.options.max_cells:  # refuse it before it is split
                self.options.check_size(1, max(row.count(":") // 2, row.count("||") // 2, 1))
            return "".join(map(cell, re.findall(_TOKEN, row)))

        return [Cut(Symbols.cut(rows, self.options, split))]


def _read(source: Source, options: Options) -> Reading:
    return typed.read(source.text, _Spoilers(replace(options, format="discord")))


def _write(game: Game) -> str:
    names = [f":{name}:" for name in [*NUMBER_NAMES, "boom"]]
    spoilers = [f"||{name}||" for name in names]
    table = dict(zip(DIGITS + "X" + HIDDEN + "M", names + spoilers, strict=True))
    unflagged = Game(game.layout, game.position.without_flags(), game.exploded)
    return "\n".join(" ".join(map(table.__getitem__, row)) for row in Sketch.of(unflagged).spell())


def _read_emoji(source: Source, options: Options) -> Reading:
    return (_read if _recognise(source) and not options.symbols else grids.read)(source, options)


ROWS = (
    Format("discord", _recognise, _read, _write, ("pick",), needs_layout=True),
    Format("emoji", lambda source: False, _read_emoji, takes=("symbols", "pick")),
)
