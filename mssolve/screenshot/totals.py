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
    if mines_left is None:
        counter, source = read_counter(shot.image, seen.lattice, flags, usual), "on the counter"
    else:
        counter, source = Counter(mines_left), "as given"

    if counter and counter.is_total:
        total, origin = counter.number, "read from the counter"
    elif counter:
        total, left = counter.number + flags, f"{counter.number} left {source}"
        if not seen.are_flags_sure and total != usual:
            return None, f"{left}, but some cells may or may not be flags"
        origin = f"{left}, and {counted(flags, 'flag')}"
    elif usual is not None:
        total, origin = usual, f"assumed from {size_name}"
    else:
        return None, "found no counter"
    if not 0 <= total <= len(position.cells) or (mines_left is None and _spoils(position, total)):
        return None, f"no layout has {total}: {origin}"
    return total, origin


def _spoils(position: Position, total: int) -> bool:
    """Flags that are wrong whatever the total are left for the diagnosis to name."""
    with_total = replace(position, mines=total)
    if not is_impossible(with_total):
        return False
    return not is_impossible(position) or is_impossible(with_total.without_flags())
