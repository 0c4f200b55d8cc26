"""What was seen in a picture."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from mssolve.board import Position
from mssolve.grid import Cell

if TYPE_CHECKING:
    from PIL.Image import Image


class PixelBox(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def __str__(self) -> str:
        return ",".join(str(round(side)) for side in self)


@dataclass(frozen=True, slots=True)
class Screenshot:
    """`position` is the best reading, without a total. The `unsure` cells may be misread."""

    image: "Image"
    box: PixelBox  # of the grid
    position: Position
    unsure: frozenset[Cell]

    def cell_box(self, cell: Cell) -> PixelBox:
        left, top, right, bottom = self.box
        width, height = (right - left) / self.position.cols, (bottom - top) / self.position.rows
        x, y = left + cell[1] * width, top + cell[0] * height
        return PixelBox(x, y, x + width, y + height)
