"""From frames to answers."""

from dataclasses import dataclass, replace
from typing import Any, Self

from PIL import ImageDraw
from PIL.Image import Image

from mssolve.formats import read
from mssolve.formats.pictures.threads import one_thread
from mssolve.formats.screenshot import PixelBox
from mssolve.model import COVERED, Cell, Position
from mssolve.model.errors import BudgetError, InputError
from mssolve.solver import analyse
from mssolve.solver.possible import is_impossible
from mssolve.watching.answer import SECONDS, Answer, State
from mssolve.watching.looking import find, follow
from mssolve.watching.losing import explosion
from mssolve.watching.memory import (
    is_hidden,
    is_part,
    merged,
    recalled,
    remembered,
    total,
    with_openings,
)
from mssolve.watching.view import View

_LARGEST_CELL = 400  # pixels


@dataclass
class Watcher:
    """Give `see` each frame, and show what it answers. It keeps no picture.

    It takes up a board only from the frame after an answer with none. So show no board, and no copy
    of the screen, while there is no answer, and it cannot take your display for the game.
    """

    mines: int | None = None  # the total, in place of the game's counter
    box: PixelBox | None = None  # the part of the frame in which to look for the grid
    size: tuple[int, int] | None = None  # rows and columns, if the board cannot be found without
    _view: View | None = None
    _is_following: bool = False
    _memory: Position | None = None
    _fatal: Cell | None = None
    _rival: View | None = None  # another board, which may be the one in play

    @property
    def focus(self) -> PixelBox | None:
        """The only part of the frame that the answer depends on. `None` is all of it."""
        return self._view.focus if self._view and self._is_following else None

    @one_thread()
    def see(self, frame: Image) -> Answer:
        frame, old = _in_colour(frame), self._view
        if old and max(old.box.width / frame.width, old.box.height / frame.height) > 2:
            old = None  # the frames have shrunk
        if old and self._is_following:
            is_counted = self._memory is not None and self._memory.mines is not None
            view = follow(frame, old, has_total=is_counted or self.mines is not None)
        else:
            view = find(frame, self.box, self.size, old)
        if not view:
            return self._without_board("hidden" if self._is_following else "no-board")
        if old and is_part(old, view):
            return self._without_board("hidden")
        if old and not (self._is_following or old.is_begun or view is old):
            self._memory = None  # no number shows that it is the same game
        memory = recalled(self._memory, view)
        if is_hidden(memory, view := with_openings(memory, view)):
            return self._without_board("hidden")
        if not old or view.position.cells != old.position.cells:
            self._rival = None  # it may be the display of our own answer
        self._view, self._is_following = view, True
        try:
            return self._answer(frame, memory, view)
        except BudgetError:
            return Answer("too-hard")

    def look_around(self, frame: Image) -> Answer:
        """Like `see`, but it also turns to another board that is in play.

        It is slow: call it now and then, if something outside the `focus` has changed.
        """
        answer = self.see(frame := _in_colour(frame))
        if not (self._view and self._is_following):
            return answer
        rest = frame.copy()
        ImageDraw.Draw(rest).rectangle(self._view.grown(1), "black")
        before, self._rival = self._rival, find(rest, self.box, self.size, thorough=False)
        if (rival := self._rival) and (
            _is_in_play(before, rival) or rival.is_begun > self._view.is_begun
        ):
            self._view, self._memory, self._rival = rival, None, None
            return self._without_board("changing")
        return answer

    def _without_board(self, state: State) -> Answer:
        self._is_following = False
        return Answer(state)

    def _answer(self, frame: Image, memory: Position, view: View) -> Answer:
        if not (outcome := merged(memory, view)):
            return Answer("changing")
        position, assumed = outcome
        shown, fatal = explosion(frame, memory, view)
        position = replace(position, known_mines=shown, unsure=position.unsure - shown)
        if is_impossible(position):
            self._view = self._memory = None  # something in them was misread
            return self._without_board("impossible")
        mines = total(memory, None if shown and memory.mines else view.position.mines)
        if not position.unsure_edges:
            counted = replace(position, mines=mines if self.mines is None else self.mines)
            if not is_impossible(counted):
                position = counted
            elif self.mines is not None:
                return Answer("impossible")
            else:
                mines = None
        if shown:
            return self._loss(memory, position, fatal, view.box)

        self._memory, self._fatal = remembered(memory, position, mines), None
        # A disagreement about the total is not to be settled by reading the same frame twice.
        self._view = replace(view, position=replace(view.position, mines=None))
        analysis = analyse(position, timeout=SECONDS)
        # A cell out of sight may have been opened. That undoes no proof, but it may spare a guess.
        hidden = {cell for cell in assumed if analysis.chance(cell) < 1}
        if hidden and not analysis.to_open:
            position = replace(position, unsure=position.unsure | hidden)
            analysis = analyse(position, timeout=SECONDS)
        is_won = analysis.is_finished and not position.unsure
        return Answer("won" if is_won else "playing", position, view.box, analysis)

    def _loss(
        self, memory: Position, position: Position, fatal: Cell | None, box: PixelBox
    ) -> Answer:
        if memory is not self._memory or self._fatal not in position.known_mines:
            self._fatal = fatal  # else an earlier frame showed it first
        # Numbers that came with the loss may be the work of a fatal chord, or of earlier clicks.
        last = replace(position, known_mines=frozenset()).without_flags()
        earlier = replace(memory.without_flags(), mines=position.mines)
        is_news = min(memory.cells) < COVERED and earlier.cells != last.cells
        seen = (earlier, last) if is_news and not is_impossible(earlier) else (last,)
        return Answer("lost", position, box, analyse(position, timeout=SECONDS), self._fatal, seen)

    def to_json(self) -> dict[str, Any]:
        """All that it knows, as plain data for `from_json`."""
        return {
            "mines": self.mines,
            "box": self.box,
            "size": self.size,
            "view": _plain(self._view),
            "is_following": self._is_following,
            "memory": self._memory and str(self._memory),
            "fatal": self._fatal,
            "rival": _plain(self._rival),
        }

    @classmethod
    def from_json(cls, state: Any) -> Self:
        try:
            return cls(
                None if state["mines"] is None else int(state["mines"]),
                _box(state["box"]) if state["box"] else None,
                _pair(state["size"]),
                _view(state["view"]),
                bool(state["is_following"]),
                _position(state["memory"]) if state["memory"] else None,
                _pair(state["fatal"]),
                _view(state["rival"]),
            )
        except (LookupError, TypeError, ValueError, OverflowError):
            raise InputError("this is not the state of a watcher") from None


def _in_colour(frame: Image) -> Image:
    return frame if frame.mode == "RGB" else frame.convert("RGB")


def _is_in_play(before: View | None, now: View) -> bool:
    """Whether a cell has been opened on it."""
    if not before or before.size != now.size or not before.offset(now):
        return False
    covered = set(before.position.find(COVERED)) - before.position.unsure
    return any(now.position[cell] < COVERED for cell in covered)


def _plain(view: View | None) -> list[Any] | None:
    return [view.box, str(view.position), str(view.likeliest), view.prints] if view else None


def _view(plain: Any) -> View | None:
    if plain is None:
        return None
    box, position, likeliest, prints = plain
    view = View(_box(box), _position(position), _position(likeliest), tuple(map(int, prints)))
    counts = {len(view.prints) - 1, len(view.position.cells), len(view.likeliest.cells)}
    if len(counts) > 1 or not all(4 <= side <= _LARGEST_CELL for side in view.pitch):
        raise ValueError
    return view


def _box(plain: Any) -> PixelBox:
    box = PixelBox(*map(float, plain))
    if not all(abs(side) < 1e9 for side in box):
        raise ValueError
    return box


def _position(text: str) -> Position:
    return read(text, format="native").position


def _pair(plain: Any) -> tuple[int, int] | None:
    if plain is None:
        return None
    first, second = map(int, plain)
    return first, second
