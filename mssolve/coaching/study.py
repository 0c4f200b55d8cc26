"""One game, as the coach sees it: a pattern for each safe move, the mistakes, and the waste."""

import math
from collections import Counter
from collections.abc import Set
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

from mssolve.coaching.sight import SATISFIED, Glance, Sight, Sighting
from mssolve.model import COVERED, FLAG, Cell, Facts, Game, Move, Position, Recording
from mssolve.model.deadline import Deadline
from mssolve.model.errors import BudgetError
from mssolve.proofs import Explanation, explain
from mssolve.puzzles.deduction import Difficulty
from mssolve.reviews.games import Referee, Turn, bbbv_solved, turns
from mssolve.reviews.verdicts import Verdict
from mssolve.reviews.waste import wasted_clicks
from mssolve.solver import ADVICE_EFFORT, analyse, deduce

_QUICK = 1.0  # the most seconds between the clicks of an opening
_LONGEST = 30.0  # seconds; a longer wait is a break, not thought
_TO_EXPLAIN = 5.0  # seconds
_NEAREST = 12  # of the safe cells, among which the easiest is the one that a guess missed


class Effort(NamedTuple):
    """What the hand did between one click that opened something and the next."""

    clicks: int
    distance: float  # in cells
    aiming: float  # in bits, as by Fitts's law
    news: float  # the logarithm of the cells that the first of them showed, which take reading


class SafeMove(NamedTuple):
    pattern: str
    seconds: float | None  # since the last move; `None` if that says nothing of the pattern
    effort: Effort


@dataclass(frozen=True, slots=True)
class Example:
    """The position before a move, with the mines that the player had worked out."""

    file: str
    move: int  # as `review` numbers them
    position: Position
    cell: Cell | None  # that the pattern decides, or else the better guess
    seconds: float | None = None  # of a slow move
    clicked: Cell | None = None  # by a mistake
    reason: str = ""  # why that was one

    def lesson(self) -> tuple[Position, Explanation | None]:
        """The position with a flag on each known mine and no other, and why `cell` is decided."""
        bare = self.position.without_flags()
        mines = bare.known_mines.union(deduce(bare, "single")[1]) - {self.cell, self.clicked}
        position = replace(bare.with_cells(bare.known_mines, COVERED), known_mines=mines)
        with suppress(BudgetError):
            if self.cell and analyse(position).chance(self.cell) in (0, 1):
                return position, explain(position, self.cell, timeout=_TO_EXPLAIN)
        return position, None


class Mistake(NamedTuple):
    file: str
    move: int
    verdict: Verdict  # `avoidable` or `worse-guess`
    pattern: str | None  # that was missed; `None` if no cell was safe and it was no proved mine
    mine_probability: float
    lost: bool


@dataclass(slots=True)
class Study:
    file: str
    state: str = "playing"
    seconds: float | None = None
    bbbv_solved: int = 0
    is_judged: bool = True  # false if mines moved, so that guesses and 3BV have no verdict
    opening: int = 0  # quick clicks after the first
    clicks: int = 0
    wasted: Counter[str] = field(default_factory=Counter)
    moves: list[SafeMove] = field(default_factory=list)
    mistakes: list[Mistake] = field(default_factory=list)
    levels: dict[str, Difficulty] = field(default_factory=dict)
    # By pattern, each with a score for how telling it is.
    slow: dict[str, tuple[float, Example]] = field(default_factory=dict)
    missed: dict[str | None, tuple[float, Example]] = field(default_factory=dict)


def study(file: str, recording: Recording, timeout: float | None) -> Study:
    return _Student(file, recording, Deadline(timeout)).study()


class _Student:
    """Follows a game, and remembers what its player has worked out."""

    def __init__(self, file: str, recording: Recording, deadline: Deadline) -> None:
        self._referee = Referee(recording, ADVICE_EFFORT, deadline)
        self._recording, self._deadline = recording, deadline
        self._study = Study(file, seconds=recording.seconds, is_judged=not recording.mode)
        self._last: Turn | None = None
        self._mines: frozenset[Cell] = frozenset()  # that the player has worked out
        self._glance = Glance(recording.layout.grid, b"")
        self._solved: dict[Cell, Sighting] = {}  # safe by a pattern that was already used

    def study(self) -> Study:
        recording, study = self._recording, self._study
        game, is_opening = Game(recording.layout), True
        for turn in turns(recording, game):
            is_safe = self._referee.is_safe(turn)
            is_first = not turn.number and bool(recording.rule) and not turn.has_lost
            is_opening = is_opening and self._is_of_opening(turn, is_safe)
            if is_safe and not is_first:
                self._note_safe(turn)
            elif is_opening:
                study.opening += bool(turn.number)
            else:
                self._note_risk(turn)
            self._last = turn
        study.state, study.bbbv_solved = game.state, bbbv_solved(game)[0]
        study.clicks = self._last.index + 1 if self._last and game.over else len(recording.moves)
        self._count_waste()
        return study

    def _count_waste(self) -> None:
        for waste in wasted_clicks(self._recording):
            if waste.cause == "no-change" and waste.index < self._study.clicks:
                self._study.wasted["chords" if waste.move.kind == "chord" else "others"] += 1
            elif waste.cause == "no-bbbv" and self._study.is_judged:
                self._study.wasted["no_bbbv"] += 1

    def _is_of_opening(self, turn: Turn, is_safe: bool) -> bool:
        """Among quick clicks, one that happens to be safe may be as blind as the rest."""
        if not self._last:
            return True
        wait, start = _wait(self._last.move, turn.move), self._recording.moves[0]
        is_blind = not is_safe or (_wait(start, turn.move) or 0) < _QUICK / 2
        return turn.move.kind == "open" and wait is not None and wait <= _QUICK and is_blind

    def _note_safe(self, turn: Turn) -> None:
        known = self._mines
        study, (sighting, cell, is_new) = self._study, self._seen_in(turn)
        study.levels[sighting.name] = sighting.level
        clicks = self._recording.moves[self._last.index if self._last else 0 : turn.index + 1]
        hops = [math.dist(one.cell, other.cell) for one, other in pairwise(clicks)]
        news = math.log2(len(self._last.opened)) if self._last else 0
        effort = Effort(len(hops), sum(hops), sum(math.log2(1 + hop) for hop in hops), news)
        seconds = _wait(clicks[0], turn.move) if is_new else None
        if seconds is not None and not 0 < seconds <= _LONGEST:
            seconds = None
        study.moves.append(SafeMove(sighting.name, seconds, effort))
        score = (seconds or 0) / (1 + effort.clicks + effort.aiming + news)
        if score > study.slow.get(sighting.name, (0,))[0]:
            example = Example(study.file, turn.number, self._shown(turn, known), cell, seconds)
            study.slow[sighting.name] = score, example

    def _seen_in(self, turn: Turn) -> tuple[Sighting, Cell, bool]:
        """The hardest pattern that the turn needs, its cell, and whether it had to be found now."""
        self._glance.cells = turn.seen
        hard = [cell for cell in turn.aimed_at if not self._glance.is_safe(cell)]
        if not hard:
            return SATISFIED, turn.aimed_at[0], True
        sight = self._sight(turn)
        sightings = {cell: sight.of(cell) for cell in hard}
        hard = [cell for cell in hard if sightings[cell] != SATISFIED] or hard
        found = {c: sightings[c] for c in hard if c not in self._solved or c in sight.safe}
        choices = found or {cell: self._solved[cell] for cell in hard}
        cell = max(choices, key=lambda cell: choices[cell].hardness)
        for sighting in found.values():
            self._learn(sighting.mines)
            self._solved |= dict.fromkeys(sighting.safe, sighting)
        return choices[cell], cell, bool(found)

    def _sight(self, turn: Turn) -> Sight:
        """A flag is a known mine if it is proved, and was there before the last move."""
        bare = self._referee.position(turn).without_flags()
        if self._last and FLAG in self._last.seen:
            flags = {*self._referee.position(self._last).find(FLAG)} - self._mines
            self._learn(flags & analyse(bare, timeout=self._deadline.timeout).certain_mines)
        return Sight(Facts(replace(bare, known_mines=self._mines)), self._deadline)

    def _shown(self, turn: Turn, known: frozenset[Cell]) -> Position:
        return replace(self._referee.position(turn), known_mines=known)

    def _learn(self, mines: Set[Cell]) -> None:
        self._mines = self._mines.union(mines)
        self._glance.mines.update(map(self._recording.layout.grid.index, mines))

    def _note_risk(self, turn: Turn) -> None:
        study, judged = self._study, self._referee.judge(turn).judgement
        if not judged or judged.verdict not in ("avoidable", "worse-guess"):
            return
        name, cell, risk = None, judged.better, judged.mine_probability
        if judged.verdict == "avoidable":
            sighting, cell = self._missed(turn, judged.cell)
            name, study.levels[sighting.name] = sighting.name, sighting.level
        mistake = Mistake(study.file, turn.number, judged.verdict, name, risk, turn.has_lost)
        study.mistakes.append(mistake)
        if (score := risk + turn.has_lost) > study.missed.get(name, (0,))[0]:
            position, reason = self._shown(turn, self._mines), judged.reason
            if turn.move.kind == "chord":
                reason = f"your chord at {turn.move.cell} trusted an unproved flag. {reason}"
            example = Example(study.file, turn.number, position, cell, None, judged.cell, reason)
            study.missed[name] = score, example

    def _missed(self, turn: Turn, clicked: Cell) -> tuple[Sighting, Cell]:
        """What shows that `clicked` is a mine, or else the easiest safe cell."""
        sight, analysis = self._sight(turn), self._referee.analysis(turn)
        if clicked in analysis.certain_mines:
            return sight.of(clicked), clicked
        cells = sorted(sight.safe or analysis.safe, key=lambda c: (math.dist(c, clicked), c))
        found = [(sight.of(cell), cell) for cell in cells[:_NEAREST]]
        return min(found, key=lambda each: each[0].hardness)


def _wait(earlier: Move, later: Move) -> float | None:
    if earlier.seconds is None or later.seconds is None:
        return None
    return later.seconds - earlier.seconds
