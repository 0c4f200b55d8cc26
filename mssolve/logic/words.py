"""Cells, clues and lists as they read in a sentence."""

from collections.abc import Sequence

from mssolve.board import FLAG, Position


def listing(items: Sequence[str], conjunction: str = "and", limit: int = 12) -> str:
    """As in "a, b and c", or "a, b and 30 more"."""
    if len(items) > limit:
        items = [*items[: limit - 2], f"{len(items) - limit + 2:,} more"]
    return f" {conjunction} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def clue_name(position: Position, clue: int) -> str:
    value = position.cells[clue]
    return f"the {'flag' if value == FLAG else value} at {position.grid.cell(clue)}"
