"""The formats that are a grid and little else. They share one reader, which tells them apart.

`cuts` parts a grid into symbols and `guesses` gives those meanings, each in every sensible way.
`evidence` then takes the reading that stands out, or refuses and names the rivals.
"""

import json

from mssolve.board import Position
from mssolve.formats.format import Format, Options, Reading, Source
from mssolve.formats.grids import lists, typed
from mssolve.formats.grids.cuts import Cutter
from mssolve.formats.sketch import HIDDEN, Sketch
from mssolve.game import Game

_ONLY_READ = ("spaces", "mrgris", "codewars", "tatham-text", "ms-toollib", "openenv", "exercism")


def read(source: Source, options: Options) -> Reading:
    reader = lists.read if lists.recognise(source) else typed.read
    return reader(source.text, Cutter(options))


def leetcode_rows(game: Game) -> list[str]:
    """The game in LeetCode 529's letters, which have no flag."""
    return Sketch.of(game).spell("0Ff" + HIDDEN, "BME" + "E" * len(HIDDEN))


def _write_native(board: Position | Game) -> str:
    return str(board.position if isinstance(board, Game) else board)


def _write_leetcode(game: Game) -> str:
    return json.dumps([list(row) for row in leetcode_rows(game)], separators=(",", ":"))


_NATIVE = Format("native", lambda source: True, read, _write_native, takes=("symbols", "pick"))
_LEETCODE = _NATIVE._replace(name="leetcode", write=_write_leetcode, needs_layout=True)
ROWS = (
    _NATIVE,
    _LEETCODE._replace(suffix=".json"),
    _LEETCODE._replace(name="leetcode-rows", write=lambda game: "\n".join(leetcode_rows(game))),
    *(_NATIVE._replace(name=name, write=None) for name in _ONLY_READ),
)
