"""EVF 0 to 4, from Metasweeper. Games are saved as version 4."""

import re
import struct
from collections.abc import Iterator
from dataclasses import replace

from mssolve.formats.format import Options
from mssolve.formats.replays.cursor import Cursor
from mssolve.formats.replays.modes import number_of
from mssolve.formats.replays.mouse import BUTTON_CODES, MAX_EVENTS, Action, Event, Replay
from mssolve.formats.replays.played import Played
from mssolve.model import Game, Layout, Recording
from mssolve.model.errors import InputError

_LATEST = 4
_COMPLETED, _NO_FLAGS, _TRANSCODED = 0x80, 0x10, 0x08
_MARKS_ON = 0x80  # as programs write it: the specification has it the other way round
_ACTIONS = BUTTON_CODES | dict(enumerate(map(Action, ["pf", "cc", "l", "r", "m"]), 8))
_CODES = {action: code for code, action in _ACTIONS.items()}
_END, _MOVE, _PAUSE = 0, 1, 255
_END_WITHOUT_CHECKSUM = 255  # before version 4
_TEXT_METRIC = 201
# The sizes of the events that are not the mouse's: the game's state, a cell redrawn, a metric.
_SKIPPED = dict.fromkeys(range(81, 100), 2) | dict.fromkeys(range(100, 200), 4) | {200: 12}
_STEP = struct.Struct(">BBhh")  # a code, and the changes in time, x and y
_OFF_BOARD = -32768
_MOVES = re.compile(rb"(?>\x01.(?!\x80\0)....){2,4096}+", re.DOTALL)  # none of them off the board

_MAX_SIDE = 255
_PIXELS = 16
_PROGRAM = b"mssolve"
_UNTIMED = b"mssolve (untimed)"
_UNTIMED_PACE = 0.25  # seconds a move, so that other programs can show the game
_GESTURES = {
    "open": (Action.LEFT_DOWN, Action.LEFT_UP),
    "flag": (Action.RIGHT_DOWN, Action.RIGHT_UP),
    "chord": (Action.LEFT_DOWN, Action.RIGHT_DOWN, Action.LEFT_UP, Action.RIGHT_UP),
}


def recognise(data: bytes) -> bool:
    """EVF has no signature, so its first fields must make sense."""
    if len(data) < 12 or data[0] > _LATEST + 2 or data[1] & 0x07:
        return False
    rows, cols, mines, pixels, mode = struct.unpack_from(">BBHBH", data, 2 + (data[0] >= 3))
    return bool(rows and cols and mines <= rows * cols and pixels >= 5 and (mode + 1) % 2**16 < 256)


def read(data: bytes, options: Options) -> Played:
    cursor = Cursor("EVF", data, options)
    version, summary = cursor.numbers("BB", "header")
    if version > _LATEST:
        raise cursor.fault(f"is of version {version}, and only 0 to {_LATEST} are known", 0)
    settings = cursor.number(version >= 3, "header")
    rows, cols, count, pixels, mode = cursor.numbers("BBHBH2x", "header")
    if not pixels:
        raise cursor.fault("is damaged: its cells have no size")
    milliseconds = cursor.number(3 + (version == 4), "header")
    program, player = _names(cursor, version, summary)
    bitmap = cursor.take((rows * cols + 7) // 8, "mines")
    bits = f"{int.from_bytes(bitmap):0{8 * len(bitmap)}b}"[: rows * cols]
    mines = [divmod(index, cols) for index, bit in enumerate(bits) if bit == "1"]
    played = Replay(
        cursor.name,
        cursor.layout(rows, cols, mines, count),
        (_relative_events if version == 4 else _absolute_events)(cursor, pixels),
        player=player.decode(errors="replace"),
        question_marks=bool(settings & _MARKS_ON),
        mode=mode,
        milliseconds=milliseconds,
        won=bool(summary & _COMPLETED),
    ).played()
    cursor.finish()
    if program != _UNTIMED:
        return played
    moves = tuple(replace(move, seconds=None) for move in played.recording.moves)
    return played._replace(recording=replace(played.recording, moves=moves, seconds=None))


def _names(cursor: Cursor, version: int, summary: int) -> tuple[bytes, bytes]:
    """The program and the player, from among the header's other strings."""
    if version < 4:
        strings = [cursor.until(b"\0", "header") for _ in range(7 + (version >= 2))]
        return strings[0], strings[1]
    cursor.take(18, "header")  # the country and two dates
    strings = [cursor.until(b"\0", "header") for _ in range(6 if summary & _TRANSCODED else 4)]
    cursor.counted(2, "header")
    return strings[0], strings[-3]


def _absolute_events(cursor: Cursor, pixels: int) -> Iterator[Event]:
    data = cursor.data
    for at in range(cursor.at, len(data), 8):
        if (code := data[at]) == _MOVE:
            continue
        cursor.at = at + 1
        if code in (_END, _END_WITHOUT_CHECKSUM):
            cursor.take(32 * (code == _END), "checksum")
            return
        if code not in _ACTIONS:
            raise cursor.unknown_event(code, at)
        milliseconds, (x, y) = cursor.number(3, "events"), cursor.numbers("HH", "events")
        yield _ACTIONS[code], milliseconds, (y // pixels, x // pixels)
    raise cursor.cut_off("events")


def _relative_events(cursor: Cursor, pixels: int) -> Iterator[Event]:
    for _ in range(cursor.number(2, "header")):
        cursor.until(b"\0", "header")  # the name of a metric
    data, at, clock, x, y = cursor.data, cursor.at, 0, 0, 0
    while at + 3 <= len(data):  # no less ends a file
        if (code := data[at]) == _MOVE and (end := cursor.past(_MOVES, at)) > at:
            fields = struct.unpack_from(f">{(end - at) // 2}h", data, at)
            clock += sum(data[at + 1 : end : _STEP.size])
            at, x, y = end, x + sum(fields[1::3]), y + sum(fields[2::3])
        elif code == _MOVE or code in _ACTIONS:
            if at + _STEP.size > len(data):
                break
            _, wait, right, down = _STEP.unpack_from(data, at)
            at, clock = at + _STEP.size, clock + wait
            if right != _OFF_BOARD:
                x, y = x + right, y + down
            if code != _MOVE:
                cell = (-1, -1) if right == _OFF_BOARD else (y // pixels, x // pixels)
                yield _ACTIONS[code], clock, cell
        elif code == _PAUSE:
            at, clock = at + 3, clock + (data[at + 1] << 8 | data[at + 2])
        elif code in _SKIPPED:
            at, clock = at + _SKIPPED[code], clock + data[at + 1]
        elif code == _TEXT_METRIC:
            at, clock = data.find(0, at + 4) + 1 or len(data), clock + data[at + 1]
        elif code == _END:
            cursor.at = at + 1
            cursor.counted(2, "checksum")
            return
        else:
            raise cursor.unknown_event(code, at)
    raise cursor.cut_off("events")


def write(recording: Recording) -> bytes:
    layout = recording.layout
    if max(layout.rows, layout.cols) > _MAX_SIDE:
        raise InputError(f"EVF holds at most {_MAX_SIDE} rows and {_MAX_SIDE} columns")
    if sum(len(_GESTURES[move.kind]) for move in recording.moves) > MAX_EVENTS:
        raise InputError(f"this game is past the limit of {MAX_EVENTS:,} presses and releases")
    times = [move.seconds for move in recording.moves if move.seconds is not None]
    is_timed = len(times) == len(recording.moves) and recording.seconds is not None
    if not is_timed:
        times = [_UNTIMED_PACE * index for index in range(len(recording.moves))]
    duration = (recording.seconds or 0) if is_timed else max(times, default=0)
    if not all(0 <= seconds < 2**32 // 1000 for seconds in [duration, *times]):
        raise InputError("EVF holds times from 0 to 49 days")
    summary = _COMPLETED * (Game.replay(recording).state == "won")
    summary |= _NO_FLAGS * all(move.kind != "flag" for move in recording.moves)
    sizes = layout.rows, layout.cols, layout.mines, _PIXELS, number_of(recording), layout.bbbv
    player = recording.player.replace("\0", "").encode(errors="replace")
    return b"".join(
        [
            struct.pack(">BBxBBHBHHI", _LATEST, summary, *sizes, round(1000 * duration)),
            b"XX" + bytes(16),  # no country, and no dates
            b"%b\0%b\0\0\0" % (_PROGRAM if is_timed else _UNTIMED, player),
            bytes(2),  # no device
            _bitmap(layout),
            bytes(2),  # no metrics
            *_steps(recording, times),
            bytes([_END, 0, 0]),  # no checksum
        ]
    )


def _bitmap(layout: Layout) -> bytes:
    bits = "".join(map(str, layout.cells)) + "0" * (-len(layout.cells) % 8)
    return int(bits, 2).to_bytes(len(bits) // 8)


def _steps(recording: Recording, times: list[float]) -> Iterator[bytes]:
    clock, x, y = round(1000 * min(times, default=0)), 0, 0
    for move, seconds in zip(recording.moves, times, strict=True):
        while (wait := round(1000 * seconds) - clock) > 0:
            clock += (pause := min(wait, 0xFFFF))
            yield struct.pack(">BH", _PAUSE, pause)
        to_y, to_x = (_PIXELS * index + _PIXELS // 2 for index in move.cell)
        for action in _GESTURES[move.kind]:
            yield _STEP.pack(_CODES[action], 0, to_x - x, to_y - y)
            x, y = to_x, to_y
