"""The native kernel. `seconds` bounds a call; work, in units of about 10 ns, bounds a search."""

import enum
from array import array
from collections.abc import Sequence
from typing import Any, TypeAlias

from numpy.typing import NDArray

from mssolve.kernel.supposed import Supposed
from mssolve.model import Cell, Facts, Position
from mssolve.model.deadline import Progress

PROVED_SAFE: int  # a cell value that only the solver writes: covered, and known to be safe

# A sheet is a picture of a board's cells, each at one size, with a margin round them all.
SHEET_SIDE: int
SHEET_MARGIN: int
SHEET_FEATURES: int  # of each pixel
EDGE_STRIP: int  # pixels are averaged over so much of an edge's length
EDGE_LAGS: int

# Every flag on it is a mine. Without a total, chances are those of the likely density.
Board: TypeAlias = Facts | Supposed

class Graph:
    """Entry i, `cells[starts[i]:starts[i + 1]]`, holds the cells that the number of cell i counts.

    A board's `graph` is None on a plain rectangle. With one, its cells may also be 12 (a
    hole), 13 (opened, with no number) or 16 and up (9 and up), and it may have further `clues`.
    Each starts with (cells, mines, run, ring). `run` is 1 if the mines are side by side, 2 if they
    are not, and else 0. In `cells`, -1 is a gap; in a `ring`, the last cell is beside the first.
    `coin_flips`, `fewest_clicks`, `best_safe_click`, `appraise`, `foresee` and `branches` then
    raise ValueError.
    """

    def __init__(
        self, starts: array[int] | NDArray[Any], cells: array[int] | NDArray[Any], /
    ) -> None:
        """Copies two buffers of int32."""

class Answer:
    probabilities: list[list[float | None]]
    safe: frozenset[Cell]
    mines: frozenset[Cell]  # without a flag
    sea: float | None
    unproved_flags: frozenset[Cell]

class Uncounted:
    impossible: list[int]
    hard: list[int]  # they need more than the work allowed

class Outcomes:
    mine: float
    numbers: dict[int, float]

class Turn:
    cells: tuple[Cell, ...]
    is_guess: bool

class RatedClick:
    cell: Cell
    win: float  # exact in an endgame, else an estimate
    progress: float  # the chance that it is safe and proves another cell safe

class Ranking:
    basis: Basis
    clicks: list[RatedClick]  # best first
    forced: bool  # the best is a 50/50 that nothing can settle

class Appraisal:
    win: float
    moves: tuple[Cell, ...]  # that the model rated; none if no cell is in doubt
    # The model's inputs, as in kernel/value/features.hpp.
    guesses: int
    whole: bytes
    spots: bytes
    others: bytes
    starts: bytes

class Chords:
    cells: list[Cell]
    lower_bound: int  # on the clicks

class SafeClick:
    cell: Cell
    is_chord: bool
    flags: list[Cell]  # to be placed first
    opens: list[Cell]

class NoLayoutError(Exception): ...
class OutOfTimeError(Exception): ...
class TooHardError(Exception): ...

class Basis(enum.Enum):
    ENDGAME = 0
    COIN_FLIP = 1
    LOOKAHEAD = 2
    SAFETY = 3
    TWO_STEP = 4  # with a graph: `win` is the chance to survive this click and the next

class Model:
    def __init__(self, weights: Sequence[float], /) -> None: ...

class Rater:
    def __init__(self, weights: Sequence[float], /) -> None: ...

class Effort:
    def __init__(
        self,
        candidates: int,
        reach: float,
        margin: float,
        rarest: float,
        lookahead_work: int,
        endgame_layouts: int,
        endgame_work: int,
        coin_flips: bool,
        runners_up: int,
    ) -> None: ...

def analyse(board: Board, seconds: float, progress: Progress, /) -> Answer: ...
def analyse_unflagged(position: Position, seconds: float, progress: Progress, /) -> Answer:
    """As if it had no flags, but no flagged cell is listed as safe or as a mine."""

def safe_cells(position: Position, work: int, /) -> tuple[Cell, ...]:
    """As if it had no flags. If `work` does not cover the count, some may be missing."""

def prove(board: Board, clues_at_once: int, seconds: float, /) -> Answer:
    """What 1 or 2 numbers at a time prove, whatever the total."""

def count_each(
    cells: NDArray[Any], mines: NDArray[Any], out: NDArray[Any], work: int, progress: Progress, /
) -> Uncounted:
    """From uint8 boards and int totals to float64 chances. `out` is left alone where uncounted."""

def estimate(board: Board, margin: int, seconds: float, progress: Progress, /) -> Answer: ...
def outcomes(board: Board, row: int, col: int, seconds: float, /) -> Outcomes: ...
def play_heuristic(board: Board, /) -> Turn: ...
def play_safest(board: Board, work: int, /) -> Turn: ...
def play_strong(board: Board, model: Model, effort: Effort, /) -> Turn: ...
def safest(board: Board, work: int, seconds: float, /) -> Cell | None: ...
def rank(board: Board, model: Model, effort: Effort, seconds: float, /) -> Ranking:
    """With a safe cell on the board it only tries to solve the endgame."""

def compare(
    board: Board,
    row: int,
    col: int,
    model: Model,
    effort: Effort,
    seconds: float,
    progress: Progress,
    /,
) -> Ranking:
    """The best click, then the undecided cell at `row` and `col`, rated in the same way."""

def coin_flips(board: Board, /) -> tuple[Cell, ...]:
    """The cells that are either safe or in a 50/50 that no later number can settle."""

def fewest_clicks(
    won: Board, start: int, work: int, seconds: float, progress: Progress, /
) -> Chords:
    """`won` has a flag on each mine. `start` is an index, or -1. Out of time, the best so far."""

def best_safe_click(
    board: Board, marks: bytes, rater: Rater, seconds: float, /
) -> SafeClick | None:
    """`marks` has FLAG under each of the player's flags, and HOLE on each cell to keep clear of."""

def appraise(board: Board, model: Model, /) -> Appraisal: ...
def foresee(board: Board, row: int, col: int, model: Model, /) -> float:
    """The chance to win with a click, by the model's view of each number that it might show."""

def branches(
    board: Board, row: int, col: int, model: Model, rarest: float, /
) -> list[tuple[float, Appraisal, float]]:
    """For each likely number that a click shows, if it leaves some cell undecided.

    Each has its chance, the model's view of the position after it, and what that position is worth
    by the lines of play down to `rarest`, and at least one click further.
    """

def edge_strengths(pixels: NDArray[Any], upright: NDArray[Any], level: NDArray[Any], /) -> None:
    """From uint8 RGB to uint8, for each strip and for the edge before each of its pixels."""

def edge_covariances(
    strengths: NDArray[Any], strips: int, length: int, step: int, out: NDArray[Any], /
) -> None:
    """The autocovariance along windows `step` pixels apart, in float32 as (down, across, lags).

    The strengths count from 0 to 1. They are smoothed first, which takes off each strip's ends.
    """

def sheet_features(pixels: NDArray[Any], out: NDArray[Any], /) -> None:
    """From uint8 RGB to int8: the colours, their detail, and each cell's ink."""

def convolve(
    values: NDArray[Any],
    weights: NDArray[Any],
    high: int,
    wide: int,
    down: int,
    across: int,
    floor: float,
    out: NDArray[Any],
    /,
) -> None:
    """A layer without padding, on float32 as (height, width, channels).

    Windows of `high` by `wide` lie `down` and `across` apart. `weights` has a row for each value
    in a window, and then the bias. No output is less than `floor`.
    """
