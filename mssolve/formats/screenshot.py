"""A picture, and where its board is."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from mssolve.model import Cell

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PIXELS = 50_000_000  # an 8K screen has 33 million
# Where Pillow lacks a decoder, a browser lends its own: by file, the size and the RGBA pixels.
DECODED: dict[bytes, tuple[tuple[int, int], bytes]] = {}


class PixelBox(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def rounded(self) -> tuple[int, int, int, int]:
        return round(self.left), round(self.top), round(self.right), round(self.bottom)

    def __str__(self) -> str:
        return ",".join(map(str, self.rounded))


@dataclass(frozen=True, slots=True)
class Screenshot:
    image: "Image"
    box: PixelBox  # of the grid
    rows: int
    cols: int

    def cell_box(self, cell: Cell) -> PixelBox:
        width, height = self.box.width / self.cols, self.box.height / self.rows
        x, y = self.box.left + cell[1] * width, self.box.top + cell[0] * height
        return PixelBox(x, y, x + width, y + height)
