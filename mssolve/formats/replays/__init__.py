"""Recorded games. Each format's module is imported only for an input that might be of it."""

import re
from functools import partial
from importlib import import_module
from types import ModuleType

from mssolve.formats import mbf
from mssolve.formats.format import Format, Options, Reading, Source
from mssolve.formats.replays.played import Played
from mssolve.model import Game, Recording
from mssolve.model.arguments import instance
from mssolve.model.errors import InputError
from mssolve.model.recording import moving
from mssolve.model.words import counted

MAX_BYTES = 32 * 2**20  # a million moves of the mouse, as text
_MAX_BINARY_BYTES = MAX_BYTES // 4


def write_replay(recording: Recording) -> bytes:
    """The game as an EVF file, with or without times."""
    from mssolve.formats.replays import evf

    instance(recording, Recording, "the recording").check_plain("an EVF replay")
    return evf.write(recording)


def unbundle(data: bytes) -> list[bytes]:
    """The files in an EVFS bundle. Any other file comes back alone."""
    return _module("evfs").split(data) if _recognise("evfs", Source(data)) else [data]


def _module(name: str) -> ModuleType:
    return import_module(f"{__name__}.{name}")


def _recognise(name: str, source: Source) -> bool:
    if name == "rawvf":
        head = source.text[:10_000].lower()
        return ("board:" in head or "rawvf" in head) and _module(name).recognise(source.text)
    is_binary = re.search(rb"[\0-\x08\x0e-\x1f]", source.data[:16])
    return bool(
        is_binary and not mbf.is_whole(source.data) and _module(name).recognise(source.data)
    )


def _read(name: str, source: Source, options: Options) -> Reading:
    content = source.text if name == "rawvf" else source.data
    limit = MAX_BYTES if name == "rawvf" else _MAX_BINARY_BYTES
    if len(content) > limit:
        raise InputError(f"this replay is past the limit of {limit >> 20} MB")
    return reading_of(_module(name).read(content, options), options.move)


def _read_bundle(source: Source, options: Options) -> Reading:
    files = _module("evfs").split(source.data)
    return options.picked(files, lambda file: _read("evf", Source(file), options))


def reading_of(played: Played, move: int | None) -> Reading:
    """The last position, or the one before the `move`th of the moves that opened something."""
    recording, game, openers = played
    remark = f"after {counted(len(openers), 'move')}"
    if move is not None:
        if not 0 <= move <= len(openers):
            raise InputError(
                f"this game has no move {move}: "
                f"choose from 0 to {len(openers):,}, which is the last position"
            )
        if move < len(openers):
            game = Game.replay(recording, openers[move])
            remark = f"before move {move:,} of 0 to {len(openers) - 1:,}"
    start = recording.moves[openers[0]].cell if openers else None
    remarks = (remark, f"played in {moving(recording.mode)}") if recording.mode else (remark,)
    return Reading.of(game, recording=recording, start=start, remarks=remarks)


def _row(name: str) -> Format:
    return Format(name, partial(_recognise, name), partial(_read, name), takes=("move",))


# Those with a signature come first.
BINARY_ROWS = (
    _row("rmv"),
    _row("mvf"),
    Format("evfs", partial(_recognise, "evfs"), _read_bundle, takes=("move", "pick")),
    _row("avf"),
    _row("evf"),
)
TEXT_ROW = _row("rawvf")
ROWS = (*BINARY_ROWS, TEXT_ROW)
