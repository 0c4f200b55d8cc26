"""RAWVF, the text that converters and FreeSweeper write: options, the board, then events."""

import re
from collections.abc import Iterator

from mssolve.formats.format import Options
from mssolve.formats.replays.cursor import SECOND_GAME
from mssolve.formats.replays.mouse import CLOCK_SLACK, Action, Event, Replay
from mssolve.formats.replays.played import Played
from mssolve.model import Layout
from mssolve.model.errors import InputError

_HEADER = 10_000  # characters in which the options must come
_PIXELS = 16
_KEY = re.compile(r"(?m)^[ \t]*+(\w++):[ \t]*+(.*+)")
_ONLY_ROWS = re.compile(r"(?i)\s*+[0*][0*\s]*+(?:\Z|e|[.,]\d++ [a-z]|-\d++\.)")
_TIME = r"-?\d{1,9}(?:[.,]\d{1,9})?"
_TIME_OF_LINE = re.compile(rf"(?m)^[ \t]*+({_TIME})\s")
_PLACE = r"(?:[ \t]++-?\d++){0,2}[ \t]*+\((-?\d{1,9})[ \t]++(-?\d{1,9})\)"
_REMARK = r"(?:start|won|blast|boom|lost|defeat|nonstandard|solved|sx|sy)\b"
# The lines with a time, less the mouse's moves and remarks. Those without one redraw a cell.
_TIMED = re.compile(rf"(?im)^[ \t]*+(?=[-\d])(?!{_TIME}[ \t]++(?:mv{_PLACE}|{_REMARK})).++")
_EVENT = re.compile(rf"\s*+({_TIME})[ \t]++([a-z]++)(?:{_PLACE})?")
_NEXT_GAME = re.compile(r"(?im)^[ \t]*+(?:description|rawvf_version|width|height):|\0[^\0]")
_NEXT_LAYOUT = re.compile(r"(?im)^[ \t]*+(?:board:|reset\b)")
_CHEATS = ("Lives", "Autoflag", "Lawnmower", "ElmarTechnique", "NonoMouse", "SuperFlag")
_ACTIONS = {action.value: action for action in Action}
_MINES = bytes.maketrans(b"0*", b"\0\1")


def recognise(text: str) -> bool:
    keys = _Header(text).keys
    if "rawvf_version" in keys:
        return True
    if not {"width", "height", "board"} <= keys.keys():
        return False
    return bool(_ONLY_ROWS.match(text, keys["board"].end()))  # or it is a position under a title


def read(text: str, options: Options) -> Played:
    header = _Header(text)
    if "board" not in header.keys:
        raise _fault(text, min(len(text), _HEADER), "is cut off or damaged: it has no Board: line")
    _refuse_other_rules(text, header)
    rows, cols = header.count("height", 1), header.count("width", 1)
    options.check_size(rows, cols)
    layout, end = _layout(text, header.keys["board"].end(), rows, cols)
    if (count := header.count("mines", 0, layout.mines)) != layout.mines:
        cause = f"is damaged: it claims {count:,} mines and places {layout.mines:,}"
        raise _fault(text, header.keys["mines"].start(), cause)
    stated = re.fullmatch(_TIME, header.word("time"))
    played = Replay(
        "RAWVF",
        layout,
        _events(text, end, header.count("squaresize", 1, _PIXELS)),
        player=header.keys["player"][2] if "player" in header.keys else "",
        question_marks="on" in (header.word("marks"), header.word("questionmarks")),
        left_chords=header.word("superclick") == "on",
        mode=header.word("mode") or "classic",
        milliseconds=max(0, _milliseconds(stated[0])) if stated else None,
        won=header.word("status") == "won",
    ).played()
    if stated and not played.game.over:
        times = _TIME_OF_LINE.findall(text, max(end, len(text) - _HEADER)) or ["0"]
        if _milliseconds(times[-1]) < _milliseconds(stated[0]) - CLOCK_SLACK:
            raise _fault(text, len(text.rstrip()), f"is cut off before its time of {stated[0]} s")
    return played


def _refuse_other_rules(text: str, header: "_Header") -> None:
    if header.word("level") == "marathon" or "rounds" in header.keys:
        raise _fault(text, 0, "is of a series of boards, not of one game")
    for cheat in _CHEATS:
        value = header.word(key := cheat.lower())
        if value not in ("", "off", "0") and (key, value) != ("lives", "1"):
            cause = f"is of a cheat mode, {f'{cheat}: {value[:20]}'!r}, which changes the rules"
            raise _fault(text, header.keys[key].start(), cause)
    for pattern, cause in (
        (_NEXT_GAME, SECOND_GAME),
        (_NEXT_LAYOUT, "changes its board during play"),
    ):
        if found := pattern.search(text, header.keys["board"].end()):
            raise _fault(text, found.start(), cause)


def _fault(text: str, at: int, cause: str) -> InputError:
    return InputError(f"this RAWVF replay {cause}", place={"line": text.count("\n", 0, at) + 1})


class _Header:
    def __init__(self, text: str) -> None:
        self._text = text
        self.keys: dict[str, re.Match[str]] = {}
        for line in _KEY.finditer(text, 0, _HEADER):
            self.keys[line[1].lower()] = line
            if "board" in self.keys:
                break

    def word(self, key: str) -> str:
        return self.keys[key][2].strip().lower() if key in self.keys else ""

    def count(self, key: str, least: int, default: int | None = None) -> int:
        if key not in self.keys and default is not None:
            return default
        if not re.fullmatch(r"[0-9]{1,18}", word := self.word(key)) or int(word) < least:
            cause = f"needs a whole number, {least} or more, for {key.title()}:"
            raise _fault(self._text, self.keys[key].start() if key in self.keys else 0, cause)
        return int(word)


def _layout(text: str, at: int, rows: int, cols: int) -> tuple[Layout, int]:
    """The layout that starts on the line after `at`, and where it ends."""
    block = re.compile(rf"(?m)(?>\s*+[0*]{{{cols}}}[ \t]*+$)*+").match(text, at)
    lines, at = (block[0].split(), block.end()) if block else ([], at)
    if len(lines) > rows:
        raise _fault(text, at, f"has more rows than its height, {rows:,}")
    if len(lines) < rows:
        cause = f"is cut off or damaged: row {len(lines):,} is not {cols:,} of 0 and *"
        raise _fault(text, at + 1, cause)
    return Layout(rows, cols, "".join(lines).encode().translate(_MINES)), at


def _milliseconds(seconds: str) -> int:
    return round(1000 * float(seconds.replace(",", ".")))


def _events(text: str, start: int, pixels: int) -> Iterator[Event]:
    for line in _TIMED.finditer(text, start):
        event = _EVENT.match(line[0].lower())
        action = _ACTIONS.get(event[2]) if event else None
        if not event or not action or not (event[3] or action is Action.SWITCH_MARKS):
            fault = "cut off" if line.end() == len(text) else "damaged"
            raise _fault(text, line.start(), f"is {fault}: {line[0][:30]!r} is not an event")
        x, y = int(event[3] or 0), int(event[4] or 0)
        yield action, _milliseconds(event[1]), (y // pixels, x // pixels)
