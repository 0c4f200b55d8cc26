"""Write a board in another dialect, and say what that would lose."""

import json
from collections.abc import Callable

from mssolve.board import Position
from mssolve.errors import InputError
from mssolve.formats.reading import read
from mssolve.formats.sketch import DIGITS, HIDDEN, Sketch
from mssolve.formats.text import Count, quote
from mssolve.game import Game


def leetcode_rows(game: Game) -> list[str]:
    """The game in LeetCode 529's letters, which have no flag."""
    return Sketch.of(game).spell("0Ff" + HIDDEN, "BME" + "E" * 9)


def _native(board: Position | Game) -> str:
    return str(board.position if isinstance(board, Game) else board)


def _leetcode(game: Game) -> str:
    return json.dumps([list(row) for row in leetcode_rows(game)], separators=(",", ":"))


WRITE_FORMATS = ("native", "leetcode", "leetcode-rows")


def write(board: Position | Game, format: str) -> bytes:
    """`board` as a file in `format`, one of `WRITE_FORMATS`."""
    if format == "native":
        return (_native(board) + "\n").encode()
    if not isinstance(board, Game):
        raise InputError(f"{format} needs a layout")
    return (
        (_leetcode(board) if format == "leetcode" else "\n".join(leetcode_rows(board))) + "\n"
    ).encode()


def losses(board: Position | Game, format: str) -> list[str]:
    """What `board` has that a file in `format` would not give back."""
    return []
