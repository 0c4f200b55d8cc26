"""The rules of the mouse, which turn the buttons that a replay recorded into moves."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass
from enum import StrEnum
from itertools import islice
from typing import TypeAlias

from mssolve.formats.replays.modes import rules_of
from mssolve.formats.replays.played import Played
from mssolve.model import Cell, Game, Layout, Move, Recording
from mssolve.model.errors import InputError
from mssolve.model.recording import KINDS, Clicks, Kind
from mssolve.model.rules import Rule

MAX_EVENTS = 150_000  # enough to open every cell of the largest binary replay, one by one
CLOCK_SLACK = 1000  # milliseconds by which a game's clocks may disagree
_TIMING_ERROR = 0.1  # seconds by which a stated time may exceed that of the last click


class Action(StrEnum):
    """What a button did, by its name in RAWVF and EVF."""

    LEFT_DOWN = "lc"
    LEFT_UP = "lr"
    RIGHT_DOWN = "rc"
    RIGHT_UP = "rr"
    MIDDLE_DOWN = "mc"
    MIDDLE_UP = "mr"
    SHIFT_LEFT_DOWN = "sc"
    BOTH_DOWN = "cc"
    LEFT_CHANGES = "l"
    RIGHT_CHANGES = "r"
    MIDDLE_CHANGES = "m"
    EARLY_FLAG = "pf"  # placed before the recording began
    SWITCH_MARKS = "mt"


Event: TypeAlias = tuple[Action, int, Cell]  # its milliseconds, and a cell, perhaps off the board

# EVF and RMV share these numbers.
BUTTON_CODES = dict(enumerate(map(Action, ["lc", "lr", "rc", "rr", "mc", "mr"]), 2))


def listed(events: Iterable[Event]) -> list[Event]:
    found = list(islice(events, MAX_EVENTS + 1))
    if len(found) > MAX_EVENTS:
        raise InputError(f"this replay is past the limit of {MAX_EVENTS:,} presses and releases")
    return found


@dataclass(frozen=True, slots=True)
class Replay:
    """What a file of the format `name` holds. `milliseconds` and `won` are its own claims."""

    name: str
    layout: Layout
    events: Iterable[Event]
    _: KW_ONLY
    player: str
    question_marks: bool
    left_chords: bool = False  # whether a left click on a number is a chord
    mode: int | str = "classic"
    milliseconds: int | None = None
    won: bool = False

    def played(self) -> Played:
        """Play the events. A file whose game does not end as it claims is refused."""
        rule, mode = rules_of(self.mode, self.name)
        mouse = _Mouse(Game(self.layout), self.question_marks, self.left_chords)
        mouse.follow(self._in_order())
        if self.won and mouse.game.state != "won":
            raise self._fault("is damaged or cut off: it claims a win, but its clicks do not win")
        recording = Recording(
            self.layout,
            tuple(mouse.moves),
            rule=self._rule_kept(rule, mouse.start),
            mode=mode,
            player="".join(filter(str.isprintable, self.player)).strip(),
            seconds=self._seconds(mouse),
            clicks=Clicks(*(mouse.clicks[kind] for kind in KINDS)),
        )
        return Played(recording, mouse.game, mouse.openers)

    def _seconds(self, mouse: "_Mouse") -> float:
        """The stated time, if the events bear it out. Only an unfinished game outlasts them."""
        stated = mouse.seconds if self.milliseconds is None else self.milliseconds / 1000
        is_too_long = mouse.game.over and stated > mouse.seconds + _TIMING_ERROR
        return mouse.seconds if is_too_long else stated

    def _in_order(self) -> list[Event]:
        events, latest = listed(self.events), 0
        for _, now, _ in events:
            if now > latest:
                latest = now
            elif now < latest - CLOCK_SLACK and latest > CLOCK_SLACK:
                raise self._fault(f"is damaged: its clock runs backwards after {latest / 1000} s")
        return events

    def _rule_kept(self, rule: Rule | None, start: Cell | None) -> Rule | None:
        if start is None:
            return rule
        if self.layout.is_mine(start):
            return None
        is_zero = not self.layout.numbers()[self.layout.grid.index(start)]
        return rule if is_zero or rule is None else "classic"

    def _fault(self, cause: str) -> InputError:
        return InputError(f"this {self.name} replay {cause}")


class _Mouse:
    """A left release opens, and a right press flags. With both down, the first release chords."""

    def __init__(self, game: Game, question_marks: bool, left_chords: bool) -> None:
        self.game = game
        self.moves: list[Move] = []
        self.openers: list[int] = []
        self.clicks = dict.fromkeys(KINDS, 0)
        self.start: Cell | None = None
        self.seconds = 0.0  # since the first cell was opened
        self._rows, self._cols = game.layout.rows, game.layout.cols
        self._is_over = game.over
        self._question_marks = question_marks
        self._left_chords = left_chords
        self._opened: set[Cell] = set()
        self._flagged: set[Cell] = set()
        self._questioned: set[Cell] = set()
        self._left = self._right = self._middle = False  # whether each is down
        self._left_makes: Kind | None = None  # on its release, if the right button is up
        self._idle_right: Cell | None = None  # a right press that may yet be half of a chord

    def follow(self, events: list[Event]) -> None:
        """Up to the end of the game."""
        started_at = 0
        for action, now, cell in events:
            if self._is_over:
                return
            if self.start is None:
                started_at = now
            elif (seconds := (now - started_at) / 1000) > self.seconds:
                self.seconds = seconds
            _RESPONSES[action](self, cell)

    def left_down(self, _: Cell, makes: Kind = "open") -> None:
        if not self._left:
            self._left, self._left_makes = True, makes

    def left_up(self, cell: Cell) -> None:
        if not self._left:
            return
        self._left = False
        if self._right:
            self._chord_with_both(cell)
        elif self._left_makes:
            on_number = self._left_chords and cell in self._opened
            self.click("chord" if on_number else self._left_makes, cell)

    def right_down(self, cell: Cell) -> None:
        if not self._right:
            self._right = True
            if not self._left:
                self._press_right(cell)

    def right_up(self, cell: Cell) -> None:
        if not self._right:
            return
        self._right = False
        if self._left:
            self._chord_with_both(cell)
        elif self._idle_right:
            self.click("flag", self._idle_right)
            self._idle_right = None

    def middle_down(self, _: Cell) -> None:
        self._middle = True

    def middle_up(self, cell: Cell) -> None:
        self._middle = False
        self.click("chord", cell)

    def both_down(self, _: Cell) -> None:
        self._left = self._right = True

    def left_changes(self, cell: Cell) -> None:
        (self.left_up if self._left else self.left_down)(cell)

    def right_changes(self, cell: Cell) -> None:
        (self.right_up if self._right else self.right_down)(cell)

    def middle_changes(self, cell: Cell) -> None:
        (self.middle_up if self._middle else self.middle_down)(cell)

    def switch_marks(self, _: Cell) -> None:
        self._question_marks = not self._question_marks

    def click(self, kind: Kind, cell: Cell) -> None:
        if not self._is_on_board(cell):
            self.clicks[kind] += kind != "chord"  # as the rankings count it
            return
        self.clicks[kind] += 1
        self.moves.append(move := Move(kind, cell, self.seconds))
        changed = self.game.play(move)
        if kind == "flag":
            self._flagged.symmetric_difference_update(changed)
        elif changed:
            self._opened.update(changed)
            self.openers.append(len(self.moves) - 1)
            self.start, self._is_over = self.start or cell, self.game.over

    def _chord_with_both(self, cell: Cell) -> None:
        self._left_makes = self._idle_right = None
        self.click("chord", cell)

    def _press_right(self, cell: Cell) -> None:
        if cell in self._opened or not self._is_on_board(cell):
            self._idle_right = cell
        elif cell in self._questioned:
            self._questioned.remove(cell)
            self.clicks["flag"] += 1
        else:
            if cell in self._flagged and self._question_marks:
                self._questioned.add(cell)
            self.click("flag", cell)

    def _is_on_board(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self._rows and 0 <= cell[1] < self._cols


_RESPONSES: dict[Action, Callable[[_Mouse, Cell], None]] = {
    Action.LEFT_DOWN: _Mouse.left_down,
    Action.LEFT_UP: _Mouse.left_up,
    Action.RIGHT_DOWN: _Mouse.right_down,
    Action.RIGHT_UP: _Mouse.right_up,
    Action.MIDDLE_DOWN: _Mouse.middle_down,
    Action.MIDDLE_UP: _Mouse.middle_up,
    Action.SHIFT_LEFT_DOWN: lambda mouse, cell: mouse.left_down(cell, "chord"),
    Action.BOTH_DOWN: _Mouse.both_down,
    Action.LEFT_CHANGES: _Mouse.left_changes,
    Action.RIGHT_CHANGES: _Mouse.right_changes,
    Action.MIDDLE_CHANGES: _Mouse.middle_changes,
    Action.EARLY_FLAG: lambda mouse, cell: mouse.click("flag", cell),
    Action.SWITCH_MARKS: _Mouse.switch_marks,
}
