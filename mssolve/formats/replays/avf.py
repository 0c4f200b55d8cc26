"""AVF, from Minesweeper Arbiter: the mines, a summary in brackets, events, and a text footer."""

import re
import struct
from collections.abc import Iterator

from mssolve.formats.format import Options
from mssolve.formats.replays.cursor import Cursor
from mssolve.formats.replays.mouse import Action, Event, Replay, listed
from mssolve.formats.replays.played import Played
from mssolve.model import Layout

_VERSIONS = (0, *range(35, 60))  # 52 is Arbiter 0.52, and 0 is FreeSweeper
_LEVELS = {3: (8, 8, 10), 4: (16, 16, 40), 5: (16, 30, 99)}
_CUSTOM = 6
_PIXELS = 16
_MARKS_ON = 17
# Random bytes lie on either side of the summary, and may hold a bracket.
_SUMMARY = re.compile(rb"(.).\[\d\|[^\]]{0,200}?B\d+T(\d{1,6})[.,](\d{1,3})\]", re.DOTALL)
_FIRST_EVENT = re.compile(rb".[\0-\2]\x01", re.DOTALL)  # its clock shows 1 s
_PROGRAM = re.compile(rb"(?i)(?:sweeper|arbiter)[^\0\n]{0,400}")  # and the rest of the footer
_MAX_PADDING = 10_000
_EVENT = struct.Struct("8B")
_NOT_A_MOVE = re.compile(rb"[^\x01]")
_ACTIONS = {
    3: Action.LEFT_DOWN,
    5: Action.LEFT_UP,
    9: Action.RIGHT_DOWN,
    11: Action.SHIFT_LEFT_DOWN,
    17: Action.RIGHT_UP,
    21: Action.LEFT_UP,
    33: Action.MIDDLE_DOWN,
    65: Action.MIDDLE_UP,
    145: Action.RIGHT_UP,
    193: Action.MIDDLE_UP,
}


def recognise(data: bytes) -> bool:
    if len(data) < 8 or data[0] not in _VERSIONS or data[5] not in (*_LEVELS, _CUSTOM):
        return False
    return bool(data[0] or _SUMMARY.search(data, 0, 2**17 + _MAX_PADDING))


def read(data: bytes, options: Options) -> Played:
    cursor = Cursor("AVF", data, options)
    layout = _layout(cursor)
    summary = _find(cursor, _SUMMARY, "summary")
    cursor.at = summary.end()
    cursor.at = _find(cursor, _FIRST_EVENT, "events").start()
    events = listed(_events(cursor))
    return Replay(
        cursor.name,
        layout,
        events,
        player=_player(cursor),
        question_marks=summary[1][0] == _MARKS_ON,
        milliseconds=_milliseconds(int(summary[2]), int(summary[3].ljust(2, b"0")[:2])),
    ).played()


def _layout(cursor: Cursor) -> Layout:
    (level,) = cursor.numbers("5xB", "header")
    if level == _CUSTOM:
        last_col, last_row, count = cursor.numbers("BBH", "header")
        rows, cols = last_row + 1, last_col + 1
    elif level in _LEVELS:
        rows, cols, count = _LEVELS[level]
    else:
        raise cursor.fault(f"is damaged: no level has the number {level}")
    mines = [(row, col) for col, row in cursor.cells(count, "mines", first=1)]  # rows come first
    return cursor.layout(rows, cols, mines, count)


def _find(cursor: Cursor, pattern: re.Pattern[bytes], part: str) -> re.Match[bytes]:
    end = cursor.at + _MAX_PADDING
    if found := pattern.search(cursor.data, cursor.at, end):
        return found
    raise cursor.cut_off(part) if end > len(cursor.data) else cursor.fault(f"has no {part}")


def _milliseconds(seconds: int, hundredths: int) -> int:
    """Arbiter's clock starts at one second."""
    elapsed = 1000 * (seconds - 1) + 10 * hundredths
    return elapsed if elapsed > 0 else 0


def _events(cursor: Cursor) -> Iterator[Event]:
    """The events end where the clock shows 0. Most are moves, which are passed over in bulk."""
    data, start = cursor.data, cursor.at
    end = start + (len(data) - start) // 8 * 8
    lows, highs = (int.from_bytes(data[start + field : end : 8]) for field in (2, 6))
    count = (lows | highs).to_bytes((end - start) // 8).find(0)
    for button in _NOT_A_MOVE.finditer(data[start : end if count < 0 else start + 8 * count : 8]):
        at = start + 8 * button.start()
        code, x_high, low, x_low, hundredths, y_high, high, y_low = _EVENT.unpack_from(data, at)
        if code not in _ACTIONS:
            raise cursor.unknown_event(code, at)
        cell = (256 * y_high + y_low) // _PIXELS, (256 * x_high + x_low) // _PIXELS
        yield _ACTIONS[code], _milliseconds(256 * high + low, hundredths), cell
    if count < 0:
        raise cursor.cut_off("events")
    cursor.at = start + 8 * count


def _player(cursor: Cursor) -> str:
    """The footer's last lines name the player and the program."""
    cursor.until(b"cs=", "footer")
    cursor.take(17, "footer")  # a checksum
    if not (program := _PROGRAM.search(cursor.data, cursor.at)):
        raise cursor.cut_off("footer")
    lines = cursor.take(program.end() - cursor.at, "footer").rsplit(b"\r", 10)
    cursor.finish()
    named = [at for at, line in enumerate(lines) if at and _PROGRAM.search(line)]
    if not named:
        raise cursor.cut_off("footer")
    return lines[named[-1] - 1].decode(errors="replace")
