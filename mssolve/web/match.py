"""A game as the page plays it: dealt at the first click, timed, and secret until it is over."""

import time
from collections.abc import Callable
from threading import Lock
from typing import Any

from mssolve.board import COVERED, FLAG, Position
from mssolve.deadline import Deadline
from mssolve.errors import BudgetError, InputError
from mssolve.game import Game
from mssolve.generation import generate
from mssolve.grid import Cell, grid_of
from mssolve.rules import Rule, Size, deal, protected_cells

_MINE, _EXPLODED, _WRONG_FLAG = "M", "X", "W"


class Match:
    """Hold `lock` to make a move."""

    def __init__(self, size: Size, rule: Rule, no_guess: bool) -> None:
        self.size = size
        self.rule = rule
        self.no_guess = no_guess
        self.lock = Lock()
        centre = size.rows // 2, size.cols // 2  # where a click protects the most cells
        grid = grid_of(size.rows, size.cols)
        room = grid.size - len(protected_cells(grid, centre, rule))
        if not 0 <= size.mines <= room:
            promise = "opens an area" if rule == "modern" else "is safe"
            raise InputError(
                f"a {size.rows}x{size.cols} board holds 0 to {room} mines "
                f"if the first click {promise}, not {size.mines}"
            )
        self.game = Game(deal(*size, centre, rule=rule))  # takes flags until the first click
        self.before_last_move = self.evidence
        self._started: float | None = None
        self._ended: float | None = None

    @property
    def started(self) -> bool:
        return self._started is not None

    @property
    def evidence(self) -> Position:
        """What the solver may go by. The player's flags can be wrong."""
        return self.game.position.without_flags()

    def click(self, cell: Cell, deadline: Deadline) -> None:
        """Open a covered cell, or chord on a number."""
        value = self.game.position[cell]
        if value == COVERED:
            self.open([cell], deadline)
        elif value != FLAG:
            self._move(lambda: self.game.chord(cell))

    def open(self, cells: list[Cell], deadline: Deadline) -> None:
        """Open `cells`, flagged or not."""
        if not self.started:
            self._deal(cells[0], deadline)
        position = self.game.position
        for cell in cells:
            if position[cell] == FLAG:
                self.game.flag(cell)
        self._move(lambda: self.game.open(*cells))

    def _move(self, move: Callable[[], object]) -> None:
        if not self.game.over:
            self.before_last_move = self.evidence
            move()
            self._ended = time.monotonic() if self.game.over else None

    def _deal(self, start: Cell, deadline: Deadline) -> None:
        if not self.no_guess:
            layout = deal(*self.size, start, rule=self.rule)
        else:
            try:
                layout = generate(
                    *self.size,
                    rule=self.rule,
                    start=start,
                    no_guess=True,
                    timeout=deadline.remaining,
                    progress=deadline.progress,
                ).layout
            except BudgetError:
                raise InputError("no guess-free board turned up in time: try fewer mines") from None
        self.game = Game(layout, self.game.position)
        self._started = time.monotonic()

    def view(self) -> dict[str, Any]:
        game, now = self.game, self._ended or time.monotonic()
        return {
            "state": game.state if self.started else "ready",
            "lines": self._revealed() if game.over else game.position.lines(),
            "rule": self.rule,
            "no_guess": self.no_guess,
            "mines": game.layout.mines,
            "mines_left": 0 if game.state == "won" else game.position.mines_left,
            "seconds": now - (self._started or now),
        }

    def _revealed(self) -> list[str]:
        game, position = self.game, self.game.position
        rows = [list(line) for line in position.lines()]
        for row, col in position.find(FLAG):
            rows[row][col] = _WRONG_FLAG
        for row, col in game.layout.mine_cells():
            found = game.state == "won" or position[row, col] == FLAG
            rows[row][col] = "F" if found else _MINE
        for row, col in game.exploded:
            rows[row][col] = _EXPLODED
        return ["".join(row) for row in rows]
