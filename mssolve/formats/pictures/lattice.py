"""Where a grid's cells lie in a picture."""

from typing import NamedTuple, Self

from mssolve.formats.screenshot import PixelBox
from mssolve.model.rules import usual_total


class Lattice(NamedTuple):
    """`rows` by `cols` cells of `width` by `height` pixels, which need not be whole."""

    left: float
    top: float
    width: float
    height: float
    rows: int
    cols: int

    @classmethod
    def filling(cls, box: PixelBox, rows: int, cols: int) -> Self:
        return cls(box.left, box.top, box.width / cols, box.height / rows, rows, cols)

    @property
    def box(self) -> PixelBox:
        right, bottom = self.left + self.cols * self.width, self.top + self.rows * self.height
        return PixelBox(self.left, self.top, right, bottom)

    def part(self, row: int, col: int, rows: int, cols: int) -> Self:
        """The cells from (`row`, `col`) on. They may reach outside this lattice."""
        left, top = self.left + col * self.width, self.top + row * self.height
        return self._replace(left=left, top=top, rows=rows, cols=cols)

    def grown(self, ring: int) -> Self:
        return self.part(-ring, -ring, self.rows + 2 * ring, self.cols + 2 * ring)

    def arm(self, side: int, length: int, breadth: int) -> Self:
        """The cells past the middle of a side. Sides count clockwise from 0 at the top."""
        start = (-length, self.cols, self.rows, -length)[side]
        if side % 2:
            return self.part((self.rows - breadth) // 2, start, breadth, length)
        return self.part(start, (self.cols - breadth) // 2, length, breadth)

    def pushed(self, side: int, lines: int) -> Self:
        """With more `lines` at a side."""
        down, across = (0, lines) if side % 2 else (lines, 0)
        corner = (-down, -across) if side in (0, 3) else (0, 0)
        return self.part(*corner, self.rows + down, self.cols + across)

    @property
    def middle(self) -> tuple[float, float]:
        return self.left + self.cols * self.width / 2, self.top + self.rows * self.height / 2

    @property
    def is_likely(self) -> bool:
        """Whether it is square or of a preset's size, which a cut would leave only by chance."""
        return self.rows == self.cols or usual_total(self.rows, self.cols) is not None

    def margins_in(self, size: tuple[int, int]) -> tuple[float, float, float, float]:
        """Pixels to the top, right, bottom and left of a picture of that width and height."""
        left, top, right, bottom = self.box
        return top, size[0] - right, size[1] - bottom, left

    def is_in_step(self, other: Self) -> bool:
        """Whether the other begins where two of its lines would cross."""
        offsets = (other.left - self.left) / self.width, (other.top - self.top) / self.height
        return all(abs(cells - round(cells)) < 0.1 for cells in offsets)

    def holds(self, x: float, y: float) -> bool:
        across, down = (x - self.left) / self.width, (y - self.top) / self.height
        return 0 <= across <= self.cols and 0 <= down <= self.rows
