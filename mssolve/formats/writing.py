"""Write a board in any format, and say what that would lose."""

from mssolve.arguments import instance, wrong_type
from mssolve.board import COVERED, FLAG, Layout, Position
from mssolve.errors import InputError
from mssolve.formats.reading import read
from mssolve.formats.table import FORMATS, POSITION_FORMATS, WRITE_FORMATS
from mssolve.formats.text import quote
from mssolve.game import Game
from mssolve.words import counted


def write(board: Position | Layout | Game, format: str = "native") -> bytes:
    """`board` as the bytes of a file in `format`. All but `mbf` are UTF-8 text.

    >>> write(Layout.from_mines(1, 3, [(0, 2)]), "leetcode-rows")
    b'EEM\\n'
    """
    if not isinstance(board, Position | Layout | Game):
        raise wrong_type("the board", "a Position, a Layout or a Game", board)
    row = FORMATS.get(instance(format, str, "format"))
    if not (row and row.write):
        raise InputError(f"cannot write {quote(format)}: choose from {', '.join(WRITE_FORMATS)}")
    if row.needs_layout and isinstance(board, Position):
        raise InputError(
            f"{format} says where the mines are, and this board does not: "
            f"a position can be written as {', '.join(POSITION_FORMATS)}"
        )
    data = row.write(Game(board) if isinstance(board, Layout) else board)
    return data if isinstance(data, bytes) else f"{data}\n".encode()


def _position(board: Position | Game) -> Position:
    return board.position if isinstance(board, Game) else board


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
