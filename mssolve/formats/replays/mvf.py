"""MVF, from Minesweeper Clone: samples of the mouse, whose bits are shuffled from 0.97 on."""

import math
import re
import struct
from collections.abc import Callable, Iterator
from functools import cache
from operator import getitem
from typing import TypeAlias

from mssolve.formats.format import Options
from mssolve.formats.replays.cursor import SECOND_GAME, Cursor
from mssolve.formats.replays.mouse import Action, Event, Replay, listed
from mssolve.formats.replays.played import Played
from mssolve.model import Layout

_SIGNATURE = b"\x11Minesweeper Clone"
_YEAR_AT = 27  # the last digit of the copyright tells the generations apart
_BODY_AT = {b"5": 74, b"6": 71, b"7": 71, b"8": 74}
# A patched 0.97 blanks the signature. A date, a level and a mode follow.
_UNSIGNED = re.compile(rb"\0\0.{5}[\1-\x0c][\0-\x1f][\x07\x08].{4}[\1-\5][\1-\4]", re.DOTALL)
_EARLY_HEADERS = (b"\x08\x08\0\x0a", b"\x10\x10\0\x28", b"\x1e\x10\0\x63")
# Up to 0.96, the samples end in the time, a padded name (from 0.76 on) and a checksum.
_EARLY_FOOTER = re.compile(
    rb"(?P<time>..[\0-\x63])(?:\d{10}|(?P<name>[^\0]{100})(?:\d{10}|\0.{20}\0))\Z", re.DOTALL
)
_EARLY_SAMPLE = struct.Struct(">HBBhh")
_EARLY_SPARE = 32  # the most bytes between the samples and the footer
_CHECKSUM = 32  # bytes, from 0.97 on
_MODES = {1: "classic", 2: "density", 3: "upk", 4: "cheat"}
_PIXELS = 16
_LEFT, _MIDDLE, _RIGHT = 1, 2, 4
_BUTTONS = (0, 4, 2, 6, 1, 5, 3, 7)  # from 0.97 on, their bits are in the other order
_PRESSES = {_LEFT: Action.LEFT_DOWN, _RIGHT: Action.RIGHT_DOWN, _MIDDLE: Action.MIDDLE_DOWN}
_RELEASES = {_LEFT: Action.LEFT_UP, _RIGHT: Action.RIGHT_UP, _MIDDLE: Action.MIDDLE_UP}
_CHANGED = re.compile(rb"[^\0]")

_Sample: TypeAlias = tuple[int, int, int, int]  # the buttons, the milliseconds, x and y


def recognise(data: bytes) -> bool:
    if data.startswith(_EARLY_HEADERS):  # which, with the mines, make an MBF file
        return len(data) >= 4 + 2 * data[3] + 2 + 8
    return data.startswith(_SIGNATURE[:4]) or bool(_UNSIGNED.match(data))


def read(data: bytes, options: Options) -> Played:
    cursor = Cursor("MVF", data, options)
    if _UNSIGNED.match(data):
        cursor.at, is_097 = 7, True
    elif data.startswith(_SIGNATURE[:4]):
        year = cursor.take(_YEAR_AT + 1, "header")[-1:]
        if year not in _BODY_AT:
            raise cursor.fault("is of no known version of Minesweeper Clone", _YEAR_AT)
        cursor.at, is_097 = _BODY_AT[year], year in b"58"
    else:
        return _read_early(cursor)
    (mode,) = cursor.numbers("8xB", "header")
    milliseconds: int | None = cursor.number(3, "header")
    won = False
    if is_097:
        bbbv, solved = cursor.numbers("HH6x", "header")
        won, milliseconds = 0 < bbbv == solved, None  # its clock starts too soon, at the press
    marks = cursor.number(1, "header")
    layout = _layout(cursor, first=1)
    player = cursor.counted(1, "name")
    samples = _unshuffle(cursor, *((5, _sample_097) if is_097 else (6, _sample_2006)))
    events = listed(_events(samples))
    cursor.finish(_CHECKSUM)
    return Replay(
        cursor.name,
        layout,
        events,
        player=player.decode(errors="replace"),
        question_marks=bool(marks),
        mode=_MODES.get(mode, str(mode)),
        milliseconds=milliseconds,
        won=won,
    ).played()


def _layout(cursor: Cursor, first: int) -> Layout:
    cols, rows, count = cursor.numbers("BBH", "mines")
    return cursor.layout(rows, cols, cursor.cells(count, "mines", first), count)


def _read_early(cursor: Cursor) -> Played:
    layout = _layout(cursor, first=0)
    marks = cursor.number(1, "header")
    footer = _EARLY_FOOTER.search(cursor.data, max(cursor.at + 8, len(cursor.data) - 125))
    if not footer:
        raise cursor.cut_off("events")
    seconds, hundredths = struct.unpack(">HB", footer["time"])
    milliseconds = 1000 * seconds + 10 * hundredths
    return Replay(
        cursor.name,
        layout,
        _events(_early_samples(cursor, footer.start(), milliseconds)),
        player=(footer["name"] or b"").decode(errors="replace"),
        question_marks=bool(marks),
        milliseconds=milliseconds,
    ).played()


def _early_samples(cursor: Cursor, footer: int, stated: int) -> Iterator[_Sample]:
    """Nothing counts the samples, and other bytes follow them. The last release may be missing."""
    held = latest = x = y = 0
    for at in range(cursor.at, footer - _EARLY_SAMPLE.size + 1, _EARLY_SAMPLE.size):
        seconds, hundredths, buttons, next_x, next_y = _EARLY_SAMPLE.unpack_from(cursor.data, at)
        now = 1000 * seconds + 10 * hundredths
        if now < latest or (now > stated and footer - at < 2 * _EARLY_SAMPLE.size):
            if footer - at > _EARLY_SPARE:
                raise cursor.fault(SECOND_GAME, at)
            break
        latest, x, y = now, next_x, next_y
        if buttons != held:
            yield (held := buttons), now, x, y
    yield 0, latest, x, y


def _shuffle(key: int, size: int) -> list[int]:
    """For each bit of a sample, where it is stored: the order that sorts some digits of sines."""
    first, second = math.sqrt(key), math.sqrt(key + 1000)
    third, fourth = math.sqrt(first + 1000), math.sqrt(second + 1000)
    waves = [
        math.cos(third + 1000),
        math.sin(math.sqrt(second)),
        math.cos(third),
        math.sin(math.sqrt(first) + 1000),
        math.cos(fourth),
        math.sin(fourth),
    ]
    digits = "".join(f"{round(abs(wave) * 10**8):08}"[:8] for wave in waves[:size])
    return sorted(range(8 * size), key=digits.__getitem__)


def _unshuffle(cursor: Cursor, size: int, sample: Callable[[int], _Sample]) -> Iterator[_Sample]:
    """The samples in which a button changed."""
    places = _shuffle(cursor.number(2, "events"), size)
    data = cursor.take(size * cursor.number(3, "events"), "events")
    count, buttons = len(data) // size, 0  # these have a byte for each sample
    for bit, place in enumerate(places[:3]):
        stored = int.from_bytes(data[place // 8 :: size])
        buttons |= (stored >> place % 8 & int.from_bytes(b"\1" * count)) << bit
    tables = [[0] for _ in range(size)]  # what each value of each byte stands for
    for place in range(8 * size):
        bit = 1 << places.index(place)
        tables[place // 8] += [bits | bit for bits in tables[place // 8]]
    for change in _CHANGED.finditer((buttons ^ buttons >> 8).to_bytes(count)):
        at = size * change.start()
        yield sample(sum(map(getitem, tables, data[at : at + size])))


def _sample_097(bits: int) -> _Sample:
    y, x, hundredths, seconds = bits >> 3 & 511, bits >> 12 & 511, bits >> 21 & 127, bits >> 28
    return _BUTTONS[bits & 7], 1000 * (seconds & 1023) + 10 * hundredths, x, y


def _sample_2006(bits: int) -> _Sample:
    y, x, milliseconds = bits >> 3 & 2047, bits >> 14 & 2047, bits >> 25 & 2**22 - 1
    return _BUTTONS[bits & 7], milliseconds, x - 32, y - 32


@cache
def _actions(held: int, buttons: int) -> list[Action]:
    changes = (_PRESSES, buttons & ~held), (_RELEASES, held & ~buttons)
    return [action for each, changed in changes for one, action in each.items() if changed & one]


def _events(samples: Iterator[_Sample]) -> Iterator[Event]:
    held = 0
    for buttons, milliseconds, x, y in samples:
        for action in _actions(held, buttons & 7):
            yield action, milliseconds, (y // _PIXELS, x // _PIXELS)
        held = buttons & 7
