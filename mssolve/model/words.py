"""Clues, chances and lists as they read in a sentence."""

from collections.abc import Sequence

from mssolve.model.cells import FLAG
from mssolve.model.geometry import Run
from mssolve.model.position import Position

RUNS = {Run.TOGETHER: "all side by side", Run.APART: "not all side by side"}
BEFORE_LOSS = "This game is lost. Before the loss:"


def listing(items: Sequence[str], conjunction: str = "and", limit: int = 12) -> str:
    """As in "a, b and c", or "a, b and 30 more"."""
    if len(items) > limit:
        items = [*items[: limit - 2], f"{len(items) - limit + 2:,} more"]
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}" if items[1:] else "".join(items)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def percent(chance: float, digits: int = 1) -> str:
    """As in "12.5%". Only exactly 0 and 1 read "0%" and "100%"; their neighbours say < or >."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    step = 10 ** -(digits + 2)
    if chance < step:
        return f"<{step:.{digits}%}"
    if chance > 1 - step:
        return f">{1 - step:.{digits}%}"
    return f"{chance:.{digits}%}"


def clue_name(position: Position, clue: int) -> str:
    cell, is_further = position.clue_cell(clue), clue >= len(position.cells)
    if not is_further and position.cells[clue] == FLAG:
        return f"the flag at {cell}"
    place = "of" if is_further and isinstance(cell, str) else "at"
    return f"the {position.clue(clue)[1]} {place} {cell}"
