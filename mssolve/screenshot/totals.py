"""How many mines a pictured board has: by its counter or its size, and only if that can be so."""

from dataclasses import replace

from mssolve.board import FLAG, Position
from mssolve.rules import PRESETS, Size
from mssolve.screenshot.counter import Counter, read_counter
from mssolve.screenshot.reader import Seen
from mssolve.solver.possible import is_impossible
from mssolve.words import counted

_GOOGLE = {"easy": Size(8, 10, 10), "medium": Size(14, 18, 40), "hard": Size(20, 24, 99)}
_USUAL = {
    **{size[:2]: (size.mines, f"the {name} size") for name, size in PRESETS.items()},
    **{size[:2]: (size.mines, f"Google's {name} size") for name, size in _GOOGLE.items()},
}


def settle_total(seen: Seen, position: Position, mines_left: int | None) -> tuple[int | None, str]:
    """The total for `position` and where it came from, or else why there is none."""
    if seen.is_cut:
        return None, "part of the board seems to be out of view"
    shot = seen.screenshot
    flags = shot.position.cells.count(FLAG) - len(seen.mines) + len(seen.wrong_flags)
    usual, size_name = _USUAL.get((position.rows, position.cols), (None, ""))
    is_given = mines_left is not None
    counter = (
        Counter(mines_left)
        if mines_left is not None
        else read_counter(shot.image, seen.lattice, flags, usual)
    )

    if counter and counter.is_total:
        total, origin = counter.number, "read from the counter"
    elif counter:
        source = "as given" if is_given else "on the counter"
        total, origin = (
            counter.number + flags,
            f"{counter.number} left {source}, and {counted(flags, 'flag')}",
        )
        if not seen.are_flags_sure and total != usual:
            return None, f"{counter.number} left {source}, but some cells may or may not be flags"
    elif usual is not None:
        total, origin = usual, f"assumed from {size_name}"
    else:
        return None, "found no counter"
    if total < 0 or (not is_given and _spoils(position, total)):
        return None, f"no layout fits {total}: {origin}"
    return total, origin


def _spoils(position: Position, total: int) -> bool:
    """Wrong flags are the player's fault, and are left for the diagnosis to name."""
    if not is_impossible(replace(position, mines=total)):
        return False
    return not is_impossible(position) or is_impossible(
        replace(position.without_flags(), mines=total)
    )
