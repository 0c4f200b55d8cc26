"""The game itself: a model with no input or output."""

from collections.abc import Iterable
from itertools import repeat
from typing import Any, Literal, Self, TypeAlias

from mssolve.model.arguments import as_cell, instance, integer, iterated
from mssolve.model.cells import COVERED, FLAG, HOLE, number_of, symbol_of
from mssolve.model.errors import InputError
from mssolve.model.geometry import SQUARE
from mssolve.model.grid import Cell, Flagged, outline
from mssolve.model.layout import Layout
from mssolve.model.position import Position
from mssolve.model.recording import Move, Recording

State: TypeAlias = Literal["playing", "won", "lost"]

_OPENED_MASK = bytes(0xFF * (value not in (COVERED, FLAG)) for value in range(256))
_UNOPENED = bytes(HOLE if value == HOLE else COVERED for value in range(256))


class Game:
    """A game on `layout`, from the start or from `position`.

    Each move returns the cells that it changed. Once the game is over, moves change nothing.
    """

    def __init__(
        self, layout: Layout, position: Position | None = None, exploded: Iterable[Cell] = ()
    ) -> None:
        self.layout = instance(layout, Layout, "the layout")
        self.exploded = tuple(map(as_cell, iterated(exploded, "the exploded cells")))
        self._grid = layout.grid
        self._mines = layout.mines
        self._numbers = layout.numbers()
        self._mined = layout.mined
        self._seen = bytearray(layout.cells.translate(_UNOPENED))
        self._found: frozenset[Cell] = frozenset()  # the mines that a level has confirmed
        if position is not None:
            self._check_fits(instance(position, Position, "the position"))
            self._seen[:] = position.cells
            self._found = position.known_mines if not layout.is_plain else self._found
        for cell in self.exploded:
            if not layout.is_mine(cell):
                raise InputError(f"{cell} cannot have exploded: the layout has no mine there")
        self._safe_left = self._seen.count(COVERED) + self._seen.count(FLAG) - self._mines

    @classmethod
    def replay(cls, recording: Recording, moves: int | None = None) -> Self:
        """The game after the first so many `moves` of `recording`; by default, after all."""
        game = cls(instance(recording, Recording, "the recording").layout, recording.start)
        game.play(*recording.moves[: None if moves is None else integer(moves, "moves")])
        return game

    def __repr__(self) -> str:
        board = outline(self._grid.rows, self._grid.cols, self._mines, self._grid.geometry)
        safe = self._grid.size - self._mines - self._seen.count(HOLE)
        return f"<Game {board}, {self.state}: {safe - self._safe_left:,} of {safe:,} opened>"

    def _check_fits(self, position: Position) -> None:
        if (position.rows, position.cols) != (self.layout.rows, self.layout.cols):
            raise InputError("the position and the layout differ in size")
        if position.geometry != self.layout.geometry:
            raise InputError("the position and the layout differ in shape")
        if position.mines not in (None, self._mines):
            raise InputError(f"the layout holds {self._mines} mines, not {position.mines}")
        # As big integers with a byte for each cell, so that a huge board is compared at once.
        seen, numbers, mines, opened = (
            int.from_bytes(cells, "little")
            for cells in (
                position.cells,
                self._numbers,
                self._mined,
                position.cells.translate(_OPENED_MASK),
            )
        )
        if wrong := (seen ^ numbers | mines) & opened:
            index = ((wrong & -wrong).bit_length() - 1) // 8
            truth = "a mine" if self._mined[index] else symbol_of(self._numbers[index])
            raise InputError(
                f"the position shows {symbol_of(position.cells[index])} at "
                f"{self._grid.cell(index)}, where the layout has {truth}"
            )

    @property
    def position(self) -> Position:
        """What the player sees. An exploded mine is not part of it: see `exploded`."""
        grid, cells, layout = self._grid, bytes(self._seen), self.layout
        if layout.geometry is SQUARE and not layout.clues and not self._found:
            return Position(grid.rows, grid.cols, cells, self._mines)
        clues = tuple(clue for clue in layout.clues if self._is_in_view(clue.under))
        others: dict[str, Any] = {"geometry": layout.geometry, "clues": clues}
        return Position(grid.rows, grid.cols, cells, self._mines, known_mines=self._found, **others)

    @property
    def seen(self) -> bytes:
        """The `cells` of `position`, without the cost of making it."""
        return bytes(self._seen)

    def _is_in_view(self, under: int | None) -> bool:
        if under is None or self._seen[under] not in (COVERED, FLAG):
            return True
        return self._grid.cell(under) in self._found

    @property
    def state(self) -> State:
        if self.exploded:
            return "lost"
        return "playing" if self._safe_left > 0 else "won"

    @property
    def over(self) -> bool:
        return bool(self.exploded) or self._safe_left <= 0

    def play(self, *moves: Move) -> list[Cell]:
        """Make `moves` in turn."""
        changed = []
        for move in moves:
            if type(move) is not Move:
                instance(move, Move, "a move")
            if (kind := move.kind) == "chord":
                changed += self.chord(move.cell)
            elif kind == "flag":
                changed += self.flag(move.cell)
            elif type(move.cell) is tuple:  # so it is not `Flagged`
                changed += self._open([self._grid.index(move.cell)])
            else:
                changed += self.open(move.cell)
        return changed

    def open(self, *cells: Cell) -> list[Cell]:
        """Open `cells` in turn, up to the first mine.

        Flagged and opened cells are left alone, but one that `decide` chose loses its flag first.
        """
        for cell in cells if FLAG in self._seen else ():
            if isinstance(cell, Flagged) and self._seen[self._grid.index(cell)] == FLAG:
                self.flag(cell)
        return self._open([self._grid.index(cell) for cell in cells])

    def flag(self, cell: Cell) -> list[Cell]:
        """Put a flag on a covered cell, or take it off. A mine that hides a clue gives it up."""
        index = self._grid.index(cell)
        cell = self._grid.cell(index)
        if self.over or self._seen[index] not in (COVERED, FLAG) or cell in self._found:
            return []
        clues = self.layout.clues
        if clues and self._mined[index] and any(clue.under == index for clue in clues):
            self._found |= {cell}
            self._seen[index] = COVERED
        self._seen[index] = COVERED if self._seen[index] == FLAG else FLAG
        return [cell]

    def chord(self, cell: Cell) -> list[Cell]:
        """Open the neighbours of a number that has as many flags beside it as it shows."""
        grid, seen, flags, covered = self._grid, self._seen, 0, []
        index = grid.index(cell)
        for step in grid.steps[grid.edges[index]]:
            if (value := seen[index + step]) == COVERED:
                covered.append(index + step)
            elif value == FLAG:
                flags += 1
        if not covered or number_of(seen[index]) != flags:
            return []
        if len(covered) > 1:  # mines last, since a chord that loses still opens its safe cells
            covered.sort(key=self._mined.__getitem__)
        return self._open(covered)

    def _open(self, indices: list[int]) -> list[Cell]:
        if self.over:
            return []
        seen, numbers, is_mine = self._seen, self._numbers, self._mined
        changed: list[int] = []
        for index in indices:
            if seen[index] != COVERED:
                continue
            if is_mine[index]:
                if len(changed) < self._safe_left:
                    self.exploded = (self._grid.cell(index),)
                break
            seen[index] = numbers[index]
            changed.append(index)
            if not numbers[index]:
                self._flood(index, changed)
        self._safe_left -= len(changed)
        grid = self._grid
        if len(changed) == 1:
            return [grid.cell(changed[0]), *self.exploded]
        cells = map(grid.cell, changed) if grid.names else map(divmod, changed, repeat(grid.cols))
        return [*cells, *self.exploded]

    def _flood(self, blank: int, changed: list[int]) -> None:
        seen, numbers, steps, edges = self._seen, self._numbers, self._grid.steps, self._grid.edges
        blanks = [blank]
        while blanks:
            index = blanks.pop()
            for step in steps[edges[index]]:
                other = index + step
                if seen[other] == COVERED:
                    seen[other] = number = numbers[other]
                    changed.append(other)
                    if not number:
                        blanks.append(other)
