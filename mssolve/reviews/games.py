"""A whole game, judged click by click."""

import math
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal, Self

from mssolve.model import COVERED, Analysis, Cell, Game, Move, Position, Recording
from mssolve.model.arguments import instance
from mssolve.model.deadline import DEFAULT_TIMEOUT, Deadline, Progress
from mssolve.model.recording import Clicks
from mssolve.reviews.verdicts import Judgement, Verdict, safe_verdict, verdict_on
from mssolve.solver import ADVICE_EFFORT, analyse
from mssolve.solver.analysis import quickly_safe
from mssolve.solver.settings import check_settings


@dataclass(frozen=True, slots=True)
class ReviewedMove:
    """A click that opened something. `Game.replay(recording, index)` is the game before it."""

    number: int  # among the clicks that opened something, from 0
    index: int  # among all the moves
    move: Move
    judgement: Judgement | None  # `None` for a guess in a mode that moves mines

    @property
    def risk(self) -> float:
        return self.judgement.mine_probability if self.judgement else 0.0

    @property
    def verdict(self) -> Verdict:
        return self.judgement.verdict if self.judgement else "unknown"


@dataclass(frozen=True, slots=True)
class Review:
    """How a game went. A risk that was taken while a cell was safe has no rating here."""

    recording: Recording = field(repr=False)
    state: Literal["won", "lost", "unfinished"]
    seconds: float | None
    bbbv: int
    bbbv_solved: int
    clicks: Clicks
    moves: tuple[ReviewedMove, ...] = field(repr=False)

    @classmethod
    def of(
        cls, recording: Recording, moves: Iterable[ReviewedMove], game: Game | None = None
    ) -> Self:
        """From all the judged moves, in any order. `game`, at its end, saves playing it again."""
        in_order = tuple(sorted(moves, key=lambda each: each.number))
        game = game or Game.replay(recording)
        assert recording.clicks is not None, "a recording counts its own"
        solved, bbbv = bbbv_solved(game)
        return cls(
            recording,
            "unfinished" if game.state == "playing" else game.state,
            recording.seconds,
            bbbv,
            solved,
            recording.clicks,
            in_order,
        )

    @property
    def risks(self) -> list[ReviewedMove]:
        return [each for each in self.moves if each.risk]

    @property
    def loss(self) -> Verdict | None:
        """The verdict on the click that lost."""
        return self.moves[-1].verdict if self.state == "lost" else None

    @property
    def survival(self) -> float | None:
        """The chance of outliving every risk that was taken. `None` in a mode that moves mines."""
        chance = math.prod((1 - each.risk for each in self.moves), start=1.0)
        return None if self.recording.mode else chance

    @property
    def bbbv_per_second(self) -> float | None:
        return self.bbbv_solved / self.seconds if self.seconds else None

    @property
    def efficiency(self) -> float | None:
        """The 3BV solved for each click."""
        return self.bbbv_solved / sum(self.clicks) if any(self.clicks) else None

    @property
    def decisive(self) -> ReviewedMove | None:
        """The click that lost, or else the greatest risk, if any was taken."""
        if self.state == "lost":
            return self.moves[-1]
        return max(self.risks, key=lambda each: each.risk, default=None)


def review(
    recording: Recording,
    *,
    effort: float = ADVICE_EFFORT,
    timeout: float | None = DEFAULT_TIMEOUT,
    progress: Progress = None,
) -> Review:
    """Judge each click that opened something. The player's flags are no evidence, so are ignored.

    `progress` is called now and then with the share of `timeout` used.
    """
    referee = Referee(recording, effort, Deadline(timeout, progress))
    game = Game(recording.layout)
    return Review.of(recording, map(referee.judge, turns(recording, game)), game)


def review_moves(
    recording: Recording,
    *,
    effort: float = ADVICE_EFFORT,
    timeout: float | None = DEFAULT_TIMEOUT,
    progress: Progress = None,
) -> Iterator[ReviewedMove]:
    """The moves of `review`, each as soon as it is judged: any that lost, and then the others."""
    deadline = Deadline(timeout, progress)
    referee = Referee(recording, effort, deadline)
    for last in deque(turns(recording, Game(recording.layout)), maxlen=1):
        if last.has_lost:
            yield Referee(recording, effort, deadline).judge(last)
    others = (turn for turn in turns(recording, Game(recording.layout)) if not turn.has_lost)
    yield from map(referee.judge, others)


@dataclass(slots=True)
class Turn:
    """A click that opened something."""

    number: int
    index: int
    move: Move
    seen: bytes  # the cells of the position before it
    aimed_at: list[Cell]
    opened: list[Cell]
    has_lost: bool


def turns(recording: Recording, game: Game) -> Iterator[Turn]:
    """Play the moves on `game`, which must be new."""
    grid, number = recording.layout.grid, 0
    for index, move in enumerate(recording.moves):
        if move.kind == "flag":
            game.flag(move.cell)
            continue
        seen = game.seen
        if not (opened := game.play(move)):
            continue
        aimed_at = [move.cell]
        if move.kind == "chord":
            at, cols = grid.index(move.cell), grid.cols
            steps = grid.steps[grid.edges[at]]
            aimed_at = [divmod(at + step, cols) for step in steps if seen[at + step] == COVERED]
        yield Turn(number, index, move, seen, aimed_at, opened, bool(game.exploded))
        number += 1


class Referee:
    """Judges the turns of one game, which must come in their order."""

    def __init__(self, recording: Recording, effort: float, deadline: Deadline) -> None:
        instance(recording, Recording, "the recording").check_plain("a review")
        self._recording, self._deadline = recording, deadline
        self._effort = check_settings("strong", effort)
        self._safe: frozenset[Cell] = frozenset()  # as some turn so far has proved
        self._analysed: tuple[Turn, Analysis] | None = None

    def position(self, turn: Turn) -> Position:
        layout = self._recording.layout
        return Position(layout.rows, layout.cols, turn.seen, layout.mines)

    def is_safe(self, turn: Turn) -> bool:
        """Whether every cell that it aimed at was proved safe."""
        if not self._safe.issuperset(turn.aimed_at):
            self._deadline.check()
            self._safe = quickly_safe(self.position(turn))
            if not self._safe.issuperset(turn.aimed_at):
                self._safe = self.analysis(turn).safe
                return self._safe.issuperset(turn.aimed_at)
        return True

    def analysis(self, turn: Turn) -> Analysis:
        """Of the position before `turn`."""
        if not self._analysed or self._analysed[0] is not turn:
            facts, deadline = self.position(turn).facts, self._deadline
            self._analysed = turn, analyse(facts, timeout=deadline.timeout, progress=deadline.beat)
        return self._analysed[1]

    def judge(self, turn: Turn) -> ReviewedMove:
        if turn.number and self.is_safe(turn):
            return ReviewedMove(turn.number, turn.index, turn.move, safe_verdict(turn.aimed_at))
        analysis, cells, judgement = self.analysis(turn), turn.aimed_at, None
        rule = None if turn.has_lost else self._recording.rule  # a loss was not protected
        if (
            not self._recording.mode
            or analysis.safe.issuperset(cells)
            or analysis.certain_mines.intersection(cells)
            or (rule and not turn.number)
        ):
            judgement = verdict_on(analysis, cells, rule, self._effort, self._deadline)
        return ReviewedMove(turn.number, turn.index, turn.move, judgement)


def bbbv_solved(game: Game) -> tuple[int, int]:
    """And the whole 3BV. As the games count it: an opening is solved once its zeros are open."""
    if game.state == "won":
        return (bbbv := game.layout.bbbv), bbbv
    numbers, seen = game.layout.numbers(), game.seen
    solved = [
        all(seen[index] < COVERED for index in unit if index == unit[0] or not numbers[index])
        for unit in game.layout.bbbv_units()
    ]
    return sum(solved), len(solved)
