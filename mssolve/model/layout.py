"""A layout says where the mines are."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

from mssolve.model.arguments import iterated
from mssolve.model.board import Board
from mssolve.model.cells import HOLE, OPENED, VALUE_OF
from mssolve.model.errors import InputError
from mssolve.model.geometry import SQUARE, Geometry
from mssolve.model.grid import Cell, check_size, grid_of, outline

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

_NOT_A_LAYOUT = "a cell of a layout must be 0 or 1"
_VALUES = bytes([0, 1, HOLE, OPENED])
_IS_MINE = bytes(value == 1 for value in range(256))


@dataclass(frozen=True, slots=True, repr=False)
class Layout(Board):
    """`cells` holds a byte per cell, row by row: 1 for a mine, else 0.

    On other boards a cell may also be a `HOLE`, or `OPENED` if it is safe and has no number to
    show. The `clues` are all that the board has, whether or not they are in view yet.
    """

    def __post_init__(self) -> None:
        self._settle_shape()
        if self.cells.translate(None, _VALUES):
            raise InputError(_NOT_A_LAYOUT)

    @classmethod
    def from_mines(
        cls, rows: int, cols: int, mines: Iterable[Cell], geometry: Geometry = SQUARE
    ) -> Self:
        grid = grid_of(rows, cols, geometry)
        cells = bytearray(grid.size)
        for mine in iterated(mines, "the mines"):
            cells[grid.index(mine)] = 1
        return cls(rows, cols, bytes(cells), geometry=geometry)

    @classmethod
    def from_array(cls, array: "ArrayLike") -> Self:
        """From rows in which a mine is true or 1, and any other cell false or 0."""
        from mssolve.model.arrays import integers

        array = integers(array, "the layout", "rows", "cols", kinds="biu")
        rows, cols = check_size(*array.shape)
        if not ((array == 0) | (array == 1)).all():
            raise InputError(_NOT_A_LAYOUT)
        return cls(rows, cols, array.astype(bool).tobytes())

    def to_array(self) -> "NDArray[Any]":
        """A new array of shape (rows, cols), true on the mines."""
        import numpy as np

        return np.frombuffer(bytearray(self.mined), bool).reshape(self.rows, self.cols)

    def __repr__(self) -> str:
        return f"<Layout {outline(self.rows, self.cols, self.mines, self.geometry)}>"

    @property
    def is_plain(self) -> bool:
        """Whether it is a whole rectangle of squares, each with its number and no other clue."""
        is_whole = HOLE not in self.cells and OPENED not in self.cells
        return self.geometry is SQUARE and not self.clues and is_whole

    @property
    def mines(self) -> int:
        return self.cells.count(1)

    @property
    def mined(self) -> bytes:
        """A byte per cell: 1 for a mine, and 0 for any other."""
        return self.cells.translate(_IS_MINE)

    def is_mine(self, cell: Cell) -> bool:
        return self.cells[self.grid.index(cell)] == 1

    def mine_cells(self) -> Iterator[Cell]:
        return self._find(1)

    def numbers(self) -> bytes:
        """For each cell, the value that a position has there once it is opened."""
        numbers = self.grid.count_around(self.mined).translate(VALUE_OF)
        if HOLE in self.cells or OPENED in self.cells:
            pairs = zip(self.cells, numbers, strict=True)
            return bytes(number if own < HOLE else own for own, number in pairs)
        return numbers

    @property
    def bbbv(self) -> int:
        """The 3BV: the fewest clicks that clear the board, without flags or chords."""
        return sum(1 for _ in self.bbbv_units())

    def bbbv_units(self) -> Iterator[list[int]]:
        """The indices that each of those clicks opens: the openings, then the lone numbers.

        An opening begins with a zero. A number on its rim may be on another's too.
        """
        steps, edges, numbers = self.grid.steps, self.grid.edges, self.numbers()
        reached = bytearray(self.cells.replace(bytes([OPENED]), b"\0"))
        for zero in _zeros(numbers):
            if reached[zero]:
                continue
            opening, members = [zero], {zero}
            for index in opening:
                reached[index] = True
                if not numbers[index]:
                    for step in steps[edges[index]]:
                        if index + step not in members:
                            opening.append(index + step)
                            members.add(index + step)
            yield opening
        yield from [[index] for index, is_reached in enumerate(reached) if not is_reached]


def _zeros(values: bytes) -> Iterator[int]:
    index = -1
    while (index := values.find(0, index + 1)) >= 0:
        yield index
