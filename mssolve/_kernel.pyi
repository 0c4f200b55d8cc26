"""The native kernel. `seconds` bounds a call; work, in units of about 10 ns, bounds a search."""

import enum
from collections.abc import Sequence
from typing import Protocol, TypeAlias

from mssolve.deadline import Progress
from mssolve.grid import Cell

PROVED_SAFE: int  # a cell value that only the solver writes: covered, and known to be safe

class Board(Protocol):
    @property
    def rows(self) -> int: ...
    @property
    def cols(self) -> int: ...
    @property
    def cells(self) -> bytes: ...
    @property
    def mines(self) -> int | None: ...

# The probabilities, the safe cells, the unflagged mines, the sea's chance and the unproved flags.
Answer: TypeAlias = tuple[
    list[list[float | None]], frozenset[Cell], frozenset[Cell], float | None, frozenset[Cell]
]
Turn: TypeAlias = tuple[tuple[Cell, ...], bool]  # the cells to open, and whether that is a guess
Guess: TypeAlias = tuple[Cell, float, float]  # with its chances to win and to prove a cell safe

class NoLayoutError(Exception): ...
class OutOfTimeError(Exception): ...
class TooHardError(Exception): ...

class Basis(enum.Enum):
    ENDGAME = 0
    POCKET = 1
    COIN_FLIP = 2
    LOOKAHEAD = 3
    SAFETY = 4

class Model:
    def __init__(self, weights: Sequence[float], /) -> None: ...

class Effort:
    def __init__(
        self,
        candidates: int,
        finalists: int,
        replies: int,
        margin: float,
        lookahead_work: int,
        endgame_layouts: int,
        endgame_work: int,
        coin_flips: bool,
        runners_up: int,
    ) -> None: ...

def analyse(board: Board, trust_flags: bool, seconds: float, progress: Progress, /) -> Answer: ...
def prove(board: Board, clues_at_once: int, seconds: float, /) -> Answer:
    """What 1 or 2 numbers at a time prove, or with 0 all of them, whatever the total."""

def estimate(board: Board, margin: int, seconds: float, progress: Progress, /) -> Answer: ...
def outcomes(
    board: Board, row: int, col: int, seconds: float, /
) -> tuple[float, list[tuple[int, float]]]: ...
def play_heuristic(board: Board, /) -> Turn: ...
def play_safest(board: Board, work: int, /) -> Turn: ...
def play_strong(board: Board, model: Model, effort: Effort, /) -> Turn: ...
def safest(board: Board, work: int, seconds: float, /) -> Cell | None: ...
def rank(
    board: Board, model: Model, effort: Effort, seconds: float, /
) -> tuple[Basis, list[Guess], bool]:
    """The guesses, best first, and whether the best is a forced 50/50.

    With a safe cell on the board it only tries to solve the endgame.
    """

def appraise(board: Board, model: Model, /) -> tuple[float, float, bytes, bytes]:
    """The model's chance to win, the next click's safety, and its inputs as 32-bit floats.

    The inputs describe the whole and each spot. There are none if no cell is in doubt.
    """
