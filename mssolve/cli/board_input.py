"""The argument and options of every command that reads a board, and the safe way to write one."""

import functools
import os
import shutil
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from mssolve.cli.terminal import note
from mssolve.errors import InputError
from mssolve.formats import MAX_BYTES, READ_FORMATS, Reading, read
from mssolve.formats.reading import GOOD_BOARD
from mssolve.game import Game

_DISCORD_MESSAGE = 2000  # characters


class CellCommand(click.Command):
    """A command that takes ROW and COL, where -1 is meant as a cell and not as an option."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except click.NoSuchOption as error:
            if error.option_name[1:].isdigit():
                raise InputError(
                    "a negative ROW or COL is off the board: they start at 0"
                ) from None
            raise


def board_input(command: Callable[..., None]) -> Callable[..., None]:
    """Add FILE and the options for reading it, and pass the command `reading` in their place."""

    @click.argument("file", type=click.Path(allow_dash=True, readable=False))
    @click.option(
        "--format",
        type=click.Choice(READ_FORMATS, case_sensitive=False),
        metavar="NAME",
        help=f"Read FILE as this dialect: {', '.join(READ_FORMATS)}.  [default: recognise it]",
    )
    @click.option(
        "--mines", type=click.IntRange(min=0), metavar="N", help="The total, flags included."
    )
    @click.option(
        "--mines-left", type=int, metavar="N", help="The game's counter: the total less the flags."
    )
    @click.option("--ignore-flags", is_flag=True, help="Treat every flag as a covered cell.")
    @functools.wraps(command)
    def with_reading(
        file: str,
        format: str | None,
        mines: int | None,
        mines_left: int | None,
        ignore_flags: bool,
        **others: Any,
    ) -> None:
        reading = read(_contents(file), mines=mines, mines_left=mines_left, format=format)
        note(reading.summary)
        command(reading=_without_flags(reading) if ignore_flags else reading, **others)

    return with_reading


def _contents(file: str) -> bytes:
    """At most one byte more than the limit, so that an endless stream is refused too."""
    if file == "-" and sys.stdin is None:
        raise InputError("cannot read standard input: it is closed")
    try:
        if file == "-" and sys.stdin.isatty():
            note("Paste the board, then press Ctrl-D on a new line.")
        elif file != "-" and Path(file).stat().st_size > MAX_BYTES:
            raise InputError(f"{file!r} is past the limit of {MAX_BYTES >> 20} MB")
        with click.open_file(file, "rb") as stream:
            data: bytes = stream.read(MAX_BYTES + 1)
    except IsADirectoryError:
        raise InputError(f"{file!r} is a directory: give a file with a board{GOOD_BOARD}") from None
    except OSError as error:
        raise InputError(f"cannot read {file!r}: {error.strerror}") from None
    return data


def _without_flags(reading: Reading) -> Reading:
    game = reading.game
    if game:
        game = Game(game.layout, game.position.without_flags(), game.exploded)
    return replace(reading, position=reading.position.without_flags(), game=game)


def put_board(data: bytes, format: str, output: str | None, lost: list[str]) -> None:
    """Print a board or write it to `output`, and say what its format has lost."""
    if output and output != "-":
        write_atomically(output, data)
    elif format == "mbf" and sys.stdout.isatty():
        raise InputError("MBF is binary: give --output, or redirect it to a file")
    else:
        click.echo(data, nl=False)
    if lost:
        note(f"Lost in {format}: {', '.join(lost)}.")
    if format == "discord" and len(data) > _DISCORD_MESSAGE:
        note(f"This is longer than one Discord message of {_DISCORD_MESSAGE:,} characters.")


def write_atomically(path: str | Path, data: bytes) -> None:
    """Whatever happens, `path` holds either all its old bytes or all of `data`."""
    try:
        if Path(path).exists() and not Path(path).is_file():  # a device or a pipe, or a mistake
            Path(path).write_bytes(data)
        else:
            _replace(Path(path).resolve(), data)
    except OSError as error:
        raise InputError(f"cannot write {str(path)!r}: {error.strerror}") from None


def _replace(target: Path, data: bytes) -> None:
    draft = target.with_name(f".mssolve-{os.urandom(8).hex()}")
    try:
        with draft.open("xb") as stream:
            if target.exists():
                target.open("ab").close()  # a read-only file stays as it is
                shutil.copymode(target, draft)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
