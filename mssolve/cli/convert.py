"""`mssolve convert`: write a board in another dialect."""

import click

from mssolve.cli.board_input import board_input, put_board
from mssolve.formats import WRITE_FORMATS, Reading, losses, write
from mssolve.formats.files import write_kata
from mssolve.words import counted


@click.command("convert")
@board_input
@click.option(
    "--to",
    "target",
    required=True,
    type=click.Choice(WRITE_FORMATS, case_sensitive=False),
    metavar="FORMAT",
    help=f"The dialect to write: {', '.join(WRITE_FORMATS)}.",
)
@click.option("--output", "-o", type=click.Path(), help="Write this file instead of printing.")
def command(reading: Reading, target: str, output: str | None) -> None:
    """Write a board in another format.

    A note says what the conversion loses, if anything.

    \b
    Examples:
      mssolve convert boards/expert.txt --to mine
      mssolve convert boards/leetcode.json --to mbf --output board.mbf
    """
    board = reading.game or reading.position
    data, lost = write(board, target), losses(board, target)
    if reading.game and reading.later and target == "kata":
        data = f"{write_kata(reading.game, *reading.later)}\n".encode()
    elif reading.later:
        lost.append(counted(len(reading.later), "later field"))
    put_board(data, target, output, lost)
