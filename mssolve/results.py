"""What the solver answers."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, get_args

from mssolve.board import Position
from mssolve.grid import Cell
from mssolve.shown import Shown, outline
from mssolve.words import counted

if TYPE_CHECKING:
    from numpy.typing import NDArray

Status: TypeAlias = Literal["exact", "estimate", "no-total"]
Backend: TypeAlias = Literal["auto", "sat", "cpsat"]
Strategy: TypeAlias = Literal["heuristic", "safest", "strong"]

BACKENDS: tuple[Backend, ...] = get_args(Backend)
STRATEGIES: tuple[Strategy, ...] = get_args(Strategy)


@dataclass(slots=True, repr=False)
class Analysis(Shown):
    """The chance of a mine in every cell, and the cells that are proved.

    `probabilities[row][col]` is `None` on opened cells and 1 on flags. It is exactly 0 or 1 only
    where that is proved. With status `no-total` it is `None` on the undecided cells too.
    `safe` and `certain_mines` are covered, unflagged and proved, whatever the status.
    """

    position: Position
    status: Status
    probabilities: list[list[float | None]]
    safe: frozenset[Cell]
    certain_mines: frozenset[Cell]
    sea_probability: float | None = None  # `None` without a sea or a total
    layouts: int | None = None  # counted by `sat` and `cpsat` only
    unproved_flags: frozenset[Cell] = frozenset()
    safe_if_flags_hold: frozenset[Cell] = frozenset()  # the part of `safe` that rests on those
    mines_if_flags_hold: frozenset[Cell] = frozenset()  # and the part of `certain_mines`

    def to_array(self) -> "NDArray[Any]":
        """The probabilities as floats, with NaN for `None`."""
        import numpy as np

        return np.array(self.probabilities, float)

    def __repr__(self) -> str:
        board = outline(self.position.rows, self.position.cols, self.position.mines)
        proved = f"{len(self.safe):,} safe, {counted(len(self.certain_mines), 'certain mine')}"
        return f"<Analysis {board}, {self.status}: {proved}>"


@dataclass(slots=True)
class Decision:
    """A turn of play: every cell that is proved safe, or else one guess."""

    cells: tuple[Cell, ...]
    is_guess: bool


@dataclass(frozen=True, slots=True)
class Candidate:
    """A click worth considering."""

    cell: Cell
    mine_probability: float | None  # `None` without a total, unless the cell is proved
    win_probability: float | None = None  # under perfect play; only if that was solved exactly
    rating: float | None = None  # an estimate of the chance to win, relative to the best click's


@dataclass(frozen=True, slots=True)
class Advice:
    """The click to make, for a person."""

    candidates: tuple[Candidate, ...]  # best first
    safest: Candidate
    reason: str  # one line on why the first candidate is best
    forced_coin_flip: bool = False  # the best click is a 50/50 that no later number can settle
    coin_flips: tuple[tuple[Cell, ...], ...] = ()  # the cells of each such 50/50 on the board

    @property
    def best(self) -> Candidate:
        return self.candidates[0]


@dataclass(frozen=True, slots=True)
class Outcomes:
    """What a click might show: the chance of a mine, and of each possible number."""

    mine: float
    numbers: dict[int, float]
