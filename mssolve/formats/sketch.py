"""What every reader produces: the board in one alphabet, a character to a cell.

    0-8  opened         .  covered, in a position      F  flag (on a mine, in a layout)
    M    covered mine   E  covered safe cell           f  flag on a safe cell
    X    exploded mine  n-v (`HIDDEN`): covered safe cell, whose number the file gives

An `X` in a position is a mine that the lost game shows.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from mssolve.board import COVERED, FLAG, Layout, Position
from mssolve.errors import InputError
from mssolve.formats.text import Count, Line, TextError, quote
from mssolve.game import Game
from mssolve.grid import Cell, check_size, grid_of
from mssolve.words import counted

DIGITS = "012345678"
HIDDEN = "nopqrstuv"


class Row(NamedTuple):
    line: Line
    cells: str  # in the symbols of the dialect, one to a cell
    height: int = 1  # a very tall grid is kept whole

    def place(self, col: int) -> int:
        """The offset in the text of a cell, or of the row's end."""
        if col >= len(self.cells):
            return self.line.at + len(self.line.text.rstrip())
        symbol = self.cells[col]
        *_, rest = self.line.text.split(symbol, self.cells.count(symbol, 0, col + 1))
        return self.line.at + max(0, len(self.line.text) - len(rest) - 1)


class Sketch(NamedTuple):
    format: str
    cols: int
    cells: str
    is_layout: bool = False
    stated: Count | None = None  # the number of mines that the file gives
    remarks: tuple[str, ...] = ()  # whatever the reader decided or skipped
    source: Sequence[Row] = ()
    start: Cell | None = None  # a first click that is still to be made
    later: tuple["Sketch", ...] = ()  # further boards in the same file

    @classmethod
    def of(cls, board: Position | Game) -> "Sketch":
        if isinstance(board, Position):
            count = None if board.mines is None else Count(board.mines)
            return cls("native", board.cols, "".join(board.lines()), stated=count)
        layout = board.layout
        # A byte a cell: 0-8 for its number or 9 for a mine, plus 16 if covered or 32 if flagged.
        mined = _integer(layout.cells)
        truth = _integer(layout.numbers()) & ~(mined * 0xFF) | mined * 9
        seen = cls.of(board.position)._values(".F", [16, 32])
        codes = bytearray((truth + _integer(seen)).to_bytes(len(seen), "little"))
        for cell in board.exploded:
            codes[layout.grid.index(cell)] = 9
        alphabet = f"{DIGITS + 'X':16}{HIDDEN + 'M':16}{'f' * 9 + 'F':224}".encode()
        cells = codes.translate(alphabet).decode()
        return cls("native", layout.cols, cells, is_layout=True, stated=Count(layout.mines))

    @property
    def rows(self) -> int:
        return len(self.cells) // self.cols

    def remark(self, *remarks: str) -> "Sketch":
        return self._replace(remarks=self.remarks + remarks)

    def spell(self, meanings: str = "", spellings: str = "") -> list[str]:
        """The rows, with each of `meanings` written as the character under it in `spellings`."""
        text = self.cells.translate(str.maketrans(meanings, spellings))
        return [text[start : start + self.cols] for start in range(0, len(text), self.cols)]

    def position(self) -> Position:
        cells = self._values(DIGITS + "FfX", [*range(9), FLAG, FLAG, FLAG], other=COVERED)
        return Position(self.rows, self.cols, cells)

    def game(self) -> Game:
        layout = Layout(self.rows, self.cols, self._marks("MFX"))
        if faults := self.faults():
            index = ((faults & -faults).bit_length() - 1) // 8
            row, col = divmod(index, self.cols)
            message = (
                f"cell ({row}, {col}) of this layout says "
                f"{(DIGITS + HIDDEN).index(self.cells[index]) % 9}, "
                f"but the mines beside it make {layout.numbers()[index]}"
            )
            if self.source:
                row, col = divmod(index, len(self.source[0].cells))
                raise TextError(self.source[row].place(col), message)
            raise InputError(message)
        exploded = [divmod(match.start(), self.cols) for match in re.finditer("X", self.cells)]
        game = Game(layout, self._replace(cells=self.cells.replace("X", "M")).position(), exploded)
        if self.start:
            game.open(self.start)
        return game

    def faults(self) -> int:
        """A bit, in the cell's byte, for each number that its neighbours alone rule out."""
        numbered = _integer(self._marks(DIGITS + HIDDEN)) << 4
        shown = _integer(self._values(DIGITS + HIDDEN, [*range(9)] * 2))
        least = self._around("MFX")
        most = least + self._around(".")
        # In each byte, 16 + a - b keeps its 16 exactly when a >= b.
        sixteens = _integer(b"\x10" * len(self.cells))
        return numbered & ~((sixteens + shown - least) & (sixteens + most - shown))

    def touches(self, these: str, those: str) -> bool:
        """Whether a cell that holds one of `these` is beside one that holds one of `those`."""
        return bool(self._around_each(these, those))

    def raised_by(self, symbols: str) -> str:
        """The cells, with each number raised by the neighbours that hold one of `symbols`."""
        raised = _integer(self.cells.encode()) + self._around_each(DIGITS, symbols)
        return raised.to_bytes(len(self.cells), "little").decode()

    def _around_each(self, these: str, those: str) -> int:
        return _integer(self._marks(these)) * 0xFF & self._around(those)

    def _around(self, symbols: str) -> int:
        return _integer(grid_of(self.rows, self.cols).count_around(self._marks(symbols)))

    def _marks(self, symbols: str) -> bytes:
        return self._values(symbols, [1] * len(symbols))

    def _values(self, symbols: str, values: list[int], other: int = 0) -> bytes:
        table = bytearray([other]) * 256
        for symbol, value in zip(symbols.encode(), values, strict=True):
            table[symbol] = value
        return self.cells.encode("ascii", "replace").translate(table)


def _integer(cells: bytes) -> int:
    return int.from_bytes(cells, "little")


def symbols(meanings: dict[str, str], *, either_case: bool = True) -> dict[str, str]:
    """A dialect's table: the digits, and each character of a key for that key's meaning."""
    table = dict(zip(DIGITS, DIGITS, strict=True))
    for spellings, meaning in meanings.items():
        table |= dict.fromkeys(spellings + spellings.swapcase() * either_case, meaning)
    return table


def check_rectangle(rows: Sequence[Row], cols: int | None = None, hint: str = "") -> int:
    """The width that all the rows have."""
    if len(rows) == 1 and (height := rows[0].height) > 1:
        check_size(height, len(rows[0].cells) // height)
        return len(rows[0].cells) // height
    widths = sorted(len(row.cells) for row in rows[:99])
    usual = cols or (widths[len(widths) // 2] if len(rows) > 2 else len(rows[0].cells))
    for row in rows:
        if len(row.cells) != usual:
            others = "the header says" if cols else "other rows have"
            message = f"this row has {counted(len(row.cells), 'cell')}, but {others} {usual}{hint}"
            raise TextError(row.place(usual), message)
    check_size(len(rows), usual)
    return usual


def _check_symbols(format: str, rows: Sequence[Row], table: dict[str, str]) -> None:
    unknown = re.compile(f"[^{re.escape(''.join(table))}]")
    for row in rows:
        if match := unknown.search(row.cells):
            why = {"9": ": a cell has at most 8 neighbours", "o": ": a zero is written 0"}
            elsewhere = f" in the {format} format" if match[0] in ".?#" else ""
            message = f"{quote(match[0])} is not a cell{why.get(match[0].lower(), elsewhere)}"
            raise TextError(row.place(match.start()), message)


def translate(
    format: str, rows: Sequence[Row], table: dict[str, str], *, is_layout: bool = False
) -> Sketch:
    """The one grid reader: a rectangle of symbols, each looked up in a dialect's table."""
    _check_symbols(format, rows, table)
    cols = check_rectangle(rows)
    cells = "".join([row.cells for row in rows]).translate(str.maketrans(table))
    return Sketch(format, cols, cells, is_layout, source=rows)
