"""RMV 1 and 2, from Viennasweeper: a table of sizes, then the sections that it measures."""

import re
import struct
from collections.abc import Iterator

from mssolve.formats.format import Options
from mssolve.formats.replays.cursor import Cursor
from mssolve.formats.replays.mouse import BUTTON_CODES, Action, Event, Replay, listed
from mssolve.formats.replays.played import Played

_SIGNATURE = b"*rmv"
_WON = 16
_ENDINGS = (15, _WON, 17)
# The events that press no button: a move, a cell redrawn or a small move, and a new date.
_SKIPPED = re.compile(rb"(?>\x01.{8}|[\x09-\x0e\x12-\x1c]..|\0.{4})*+", re.DOTALL)
_SKIPPED_CODES = (0, 1, *range(9, 15), *range(18, 29))
_BUTTON = struct.Struct(">xIhh")  # the clock's last byte is other data
_AFTER_ENDING = 5  # bytes that Viennasweeper writes, and its specification leaves out
_BOARD_IN_WINDOW = 12, 56  # version 1 measures from the window's corner


def recognise(data: bytes) -> bool:
    return data.startswith(_SIGNATURE)


def read(data: bytes, options: Options) -> Played:
    cursor = Cursor("RMV", data, options)
    (version,) = cursor.numbers("4xH", "header")
    if version == 1:
        result, program, flags, settings, checksum = cursor.numbers("4xHH4xHH4xH", "header")
        extensions = 0
    elif version == 2:
        program, flags, settings, extensions, checksum = cursor.numbers("6xH4xHHH4xH", "header")
        result = 0
    else:
        raise cursor.fault(f"is of version {version}, and only 1 and 2 are known", 5)
    cursor.take(result + program, "header")
    names = [cursor.counted(1, "names") for _ in range(cursor.number(2, "names"))]
    cols, rows, count = cursor.numbers("4xBBH", "mines")
    layout = cursor.layout(rows, cols, cursor.cells(count, "mines"), count)
    early = cursor.cells(cursor.number(2, "flags"), "flags") if flags else []
    marks, _, mode, _, _, _, pixels = cursor.take(settings, "settings").ljust(7, b"\0")[:7]
    pixels, corner = (16, _BOARD_IN_WINDOW) if version == 1 else (pixels, (0, 0))
    if not pixels:
        raise cursor.fault("is damaged: its cells have no size")
    cursor.take(extensions, "settings")
    events = listed(_events(cursor, pixels, corner))
    ending, milliseconds = cursor.number(1, "events"), cursor.number(3, "events")
    cursor.take(checksum, "checksum")
    cursor.finish(_AFTER_ENDING)
    # The recording starts with the clock, so it lacks the first press.
    before = [*((Action.EARLY_FLAG, 0, cell) for cell in early), (Action.LEFT_DOWN, 0, (0, 0))]
    return Replay(
        cursor.name,
        layout,
        before + events,
        player=b"".join(names[:1]).decode(errors="replace"),
        question_marks=bool(marks),
        mode=mode,
        milliseconds=milliseconds,
        won=ending == _WON,
    ).played()


def _events(cursor: Cursor, pixels: int, corner: tuple[int, int]) -> Iterator[Event]:
    data, at = cursor.data, cursor.at
    while (at := cursor.past(_SKIPPED, at)) < len(data):
        code, cursor.at = data[at], at
        if code in _ENDINGS:
            return
        if code not in BUTTON_CODES and code not in _SKIPPED_CODES:
            raise cursor.unknown_event(code, at)
        if at + _BUTTON.size > len(data):
            break
        clock, x, y = _BUTTON.unpack_from(data, at)
        yield BUTTON_CODES[code], clock >> 8, ((y - corner[1]) // pixels, (x - corner[0]) // pixels)
        at += _BUTTON.size
    raise cursor.cut_off("events")
