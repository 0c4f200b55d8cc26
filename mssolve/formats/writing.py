"""Write a board in another dialect, and say what that would lose."""

import json
from collections.abc import Callable
from functools import partial

from mssolve.board import COVERED, FLAG, Position
from mssolve.errors import InputError
from mssolve.formats import emoji, files, links, mbf
from mssolve.formats.reading import read
from mssolve.formats.sketch import HIDDEN, Sketch
from mssolve.formats.text import quote
from mssolve.game import Game
from mssolve.words import counted


def leetcode_rows(game: Game) -> list[str]:
    """The game in LeetCode 529's letters, which have no flag."""
    return Sketch.of(game).spell("0Ff" + HIDDEN, "BME" + "E" * len(HIDDEN))


def _position(board: Position | Game) -> Position:
    return board.position if isinstance(board, Game) else board


def _leetcode(game: Game) -> str:
    return json.dumps([list(row) for row in leetcode_rows(game)], separators=(",", ":"))


_POSITIONS: dict[str, Callable[[Position | Game], str]] = {
    "native": lambda board: str(_position(board)),
    "mine": partial(files.write_mine_file, format="mine"),
    "java": partial(files.write_mine_file, format="java"),
    "metasweeper": files.write_metasweeper,
}
_LAYOUTS: dict[str, Callable[[Game], str | bytes]] = {
    "leetcode": _leetcode,
    "leetcode-rows": lambda game: "\n".join(leetcode_rows(game)),
    "kata": files.write_kata,
    "mbf": mbf.write,
    "discord": emoji.write_discord,
    "tatham": links.write_tatham,
}
POSITION_FORMATS = tuple(_POSITIONS)
WRITE_FORMATS = (*_POSITIONS, *_LAYOUTS)


def write(board: Position | Game, format: str) -> bytes:
    """`board` as a file in `format`, one of `WRITE_FORMATS`."""
    if format not in WRITE_FORMATS:
        raise InputError(f"cannot write {quote(format)}: choose from {', '.join(WRITE_FORMATS)}")
    if format in _POSITIONS:
        data: str | bytes = _POSITIONS[format](board)
    elif isinstance(board, Game):
        data = _LAYOUTS[format](board)
    else:
        raise InputError(
            f"{format} says where the mines are, and this board does not: "
            f"a position can be written as {', '.join(_POSITIONS)}"
        )
    return data if isinstance(data, bytes) else f"{data}\n".encode()


def losses(board: Position | Game, format: str) -> list[str]:
    """What `board` has that a file in `format` would not give back, found by reading one back."""
    copy = read(write(board, format), format=format)
    before, after = _position(board).cells, _position(copy.game or copy.position).cells
    lost = []
    if isinstance(board, Game) and not copy.game:
        lost.append("where the mines are")
    if (flags := before.count(FLAG) - after.count(FLAG)) > 0:
        lost.append(counted(flags, "flag"))
    if (opened := _closed(after) - _closed(before)) > 0:
        lost.append(counted(opened, "opened cell"))
    if isinstance(board, Game) and board.exploded and not (copy.game and copy.game.exploded):
        lost.append("the exploded mine")
    return lost


def _closed(cells: bytes) -> int:
    return cells.count(COVERED) + cells.count(FLAG)
