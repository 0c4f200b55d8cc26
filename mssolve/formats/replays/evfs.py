"""EVFS, Metasweeper's bundle of games: a name, an EVF file and a checksum for each."""

import re

from mssolve.formats.replays import evf
from mssolve.formats.replays.cursor import Cursor

_MAX_GAMES = 100_000
_BEFORE_FIRST_GAME = re.compile(rb"\0\0.[^\0]{0,1000}\0\0...", re.DOTALL)


def recognise(data: bytes) -> bool:
    header = _BEFORE_FIRST_GAME.match(data)
    return header is not None and evf.recognise(data[header.end() :])


def split(data: bytes) -> list[bytes]:
    cursor = Cursor("EVFS", data)
    (checksum,) = cursor.numbers("xH", "header")
    files: list[bytes] = []
    while cursor.at < len(data) or not files:
        if len(files) == _MAX_GAMES:
            raise cursor.fault(f"is past the limit of {_MAX_GAMES:,} games")
        part = f"game {len(files) + 1:,}"
        cursor.until(b"\0", part)
        files.append(cursor.counted(4, part))
        cursor.take(checksum, part)
    return files
