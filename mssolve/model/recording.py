"""A game as a record: a layout and the moves made on it."""

from collections import Counter
from dataclasses import KW_ONLY, dataclass
from typing import Literal, NamedTuple, TypeAlias, get_args

from mssolve.model.arguments import as_cell, instance, iterated, number
from mssolve.model.errors import InputError
from mssolve.model.grid import Cell
from mssolve.model.layout import Layout
from mssolve.model.position import Position
from mssolve.model.rules import Rule, check_rule

Kind: TypeAlias = Literal["open", "flag", "chord"]
KINDS: tuple[Kind, ...] = get_args(Kind)
# The modes of play that move mines, so as to spare a guess or to punish it.
Mode: TypeAlias = Literal[
    "strong solvable",
    "weak solvable",
    "to be solvable",
    "strong guessable",
    "weak guessable",
    "lucky",
]
MODES: tuple[Mode, ...] = get_args(Mode)


def moving(mode: Mode) -> str:
    return f"the mode {mode!r}, which moves mines during play"


@dataclass(frozen=True, slots=True)
class Move:
    """A click. `flag` puts a flag on or takes it off. `seconds` is the game's clock, if any."""

    kind: Kind
    cell: Cell
    seconds: float | None = None

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise InputError(f"unknown kind of move {self.kind!r}: choose {', '.join(KINDS)}")
        if (cell := as_cell(self.cell)) is not self.cell:
            object.__setattr__(self, "cell", cell)
        if self.seconds is not None and type(self.seconds) is not float:
            object.__setattr__(self, "seconds", number(self.seconds, "seconds"))


class Clicks(NamedTuple):
    """Presses of each kind, wasted ones included."""

    left: int
    right: int
    chord: int


@dataclass(frozen=True, slots=True, repr=False)
class Recording:
    """A game that `Game.replay` plays back. A move may be wasted, and change nothing.

    `rule` is how the first click was protected, or `None` if it was not. `mode` is set only if the
    game moved mines during play, and then `layout` is the last one. `start` is what a level shows
    before the first move.

    `seconds` and `clicks` follow from the moves unless they are given, as by a replay file, whose
    clock and mouse did more than its moves show. A game never ends before its last move.
    """

    layout: Layout
    moves: tuple[Move, ...]
    _: KW_ONLY
    rule: Rule | None = "classic"
    mode: Mode | None = None
    player: str = ""
    seconds: float | None = None
    clicks: Clicks | None = None
    start: Position | None = None

    def __post_init__(self) -> None:
        grid = instance(self.layout, Layout, "the layout").grid
        moves = tuple(iterated(self.moves, "the moves"))
        for move in moves:
            grid.index(instance(move, Move, "a move").cell)
        if self.rule is not None:
            check_rule(self.rule)
        if self.mode not in (None, *MODES):
            raise InputError(f"unknown mode {self.mode!r}: choose {', '.join(MODES)}")
        object.__setattr__(self, "moves", moves)
        if self.seconds is not None and not number(self.seconds, "seconds") >= 0:
            raise InputError(f"a game cannot last {self.seconds} seconds")
        if moves and (last := moves[-1].seconds) is not None:
            object.__setattr__(self, "seconds", max(last, self.seconds or 0.0))
        if self.clicks is None:
            made = Counter(move.kind for move in moves)
            object.__setattr__(self, "clicks", Clicks(*(made[kind] for kind in KINDS)))

    def check_plain(self, purpose: str) -> None:
        if self.start or not self.layout.is_plain:
            raise InputError(f"{purpose} needs a whole game on a plain rectangle of squares")

    def check_has_odds(self) -> None:
        if self.mode:
            raise InputError(f"a guess has no odds in {moving(self.mode)}")

    def __repr__(self) -> str:
        return f"<Recording of {len(self.moves):,} moves on {self.layout!r}>"
