"""A place in a binary replay, which knows how to say what went wrong there."""

import re
import struct
from collections.abc import Iterable

from mssolve.formats.format import Options
from mssolve.model import Cell, Layout
from mssolve.model.errors import InputError

SECOND_GAME = "goes on after its game, perhaps with another: give each game a file of its own"


class Cursor:
    """Reads `data`, a file of the format `name`. Numbers are big-endian."""

    def __init__(self, name: str, data: bytes, options: Options | None = None) -> None:
        self.name, self.data, self.at = name, data, 0
        self._options = options or Options()

    def fault(self, cause: str, at: int | None = None) -> InputError:
        byte = min((self.at if at is None else at) + 1, len(self.data) or 1)
        return InputError(f"this {self.name} replay {cause}", place={"byte": byte})

    def cut_off(self, part: str) -> InputError:
        return self.fault(f"is cut off in its {part}", len(self.data))

    def unknown_event(self, code: int, at: int) -> InputError:
        return self.fault(f"is damaged: no event has the code {code}", at)

    def take(self, size: int, part: str) -> bytes:
        if self.at + size > len(self.data):
            raise self.cut_off(part)
        self.at += size
        return self.data[self.at - size : self.at]

    def number(self, size: int, part: str) -> int:
        return int.from_bytes(self.take(size, part))

    def numbers(self, shape: str, part: str) -> tuple[int, ...]:
        """The fields that `shape` describes, in the letters of `struct`."""
        return struct.unpack(f">{shape}", self.take(struct.calcsize(f">{shape}"), part))

    def counted(self, size: int, part: str) -> bytes:
        """Bytes that follow their length, which takes `size` bytes."""
        return self.take(self.number(size, part), part)

    def until(self, end: bytes, part: str) -> bytes:
        """The bytes before `end`, which is passed too."""
        found = self.data.find(end, self.at)
        if found < 0:
            raise self.cut_off(part)
        return self.take(found + len(end) - self.at, part)[: -len(end)]

    def past(self, pattern: re.Pattern[bytes], at: int) -> int:
        """Where what `pattern` matches at `at` ends. Mouse moves are too many to step through."""
        return found.end() if (found := pattern.match(self.data, at)) else at

    def finish(self, spare: int = 0) -> None:
        """Refuse what follows the game, but for blanks and the format's own `spare` bytes."""
        if self.data[self.at + spare :].strip(b"\0\t\n\r\x1a "):
            raise self.fault(SECOND_GAME, self.at + spare)

    def cells(self, count: int, part: str, first: int = 0) -> list[Cell]:
        """Cells given as a column and then a row, which count from `first`."""
        pairs = struct.iter_unpack("BB", self.take(2 * count, part))
        return [(row - first, col - first) for col, row in pairs]

    def layout(self, rows: int, cols: int, mines: Iterable[Cell], count: int) -> Layout:
        if rows and cols:
            self._options.check_size(rows, cols)
        try:
            layout = Layout.from_mines(rows, cols, mines)
        except InputError as error:
            raise self.fault(f"has an impossible layout: {error}") from None
        if layout.mines != count:
            raise self.fault(f"is damaged: it claims {count:,} mines and places {layout.mines:,}")
        return layout
