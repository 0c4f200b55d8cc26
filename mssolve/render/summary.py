"""An analysis and its advice in words."""

import heapq
from collections.abc import Callable, Collection, Iterator
from itertools import islice, product
from math import dist, isclose
from typing import NamedTuple

from mssolve.board import COVERED, FLAG, Position
from mssolve.grid import Cell
from mssolve.render import percent
from mssolve.render.text import table
from mssolve.render.tiles import risk
from mssolve.render.window import Window
from mssolve.results import Advice, Analysis, Candidate
from mssolve.words import counted

# When only part of the board is drawn, a long list is cut to the cells nearest its centre.
_MOST_LISTED, _SAMPLE = 60, 12
_MOST_COIN_FLIPS = 10
_LONGEST_COUNT = 15  # digits


class Entry(NamedTuple):
    label: str
    text: str


def headline(position: Position) -> str:
    size = f"{position.rows}x{position.cols} board"
    if position.mines is None:
        return f"{size}, mine total unknown"
    return f"{size}, {counted(position.mines, 'mine')}, {position.mines_left} not yet flagged"


def findings(analysis: Analysis, window: Window, unsure: frozenset[Cell]) -> Iterator[Entry]:
    """What is proved, what rests on flags, and how far the figures can be trusted."""
    position = analysis.position
    all_decided = position.cells.count(COVERED) == len(analysis.safe) + len(analysis.certain_mines)
    unflagged = " without a flag" if FLAG in position.cells else ""

    def cells(label: str, found: frozenset[Cell], scope: str = "") -> Entry:
        if not found:
            return Entry(label, f"none {'left' if all_decided else 'proved'}{scope}")
        return Entry(f"{label} ({len(found):,})", _listed(found, position, window))

    for label, proved, resting, scope in (
        ("Safe", analysis.safe, analysis.safe_if_flags_hold, ""),
        ("Mines", analysis.certain_mines, analysis.mines_if_flags_hold, unflagged),
    ):
        if not resting or len(proved) > len(resting):
            yield cells(label, proved - resting if resting else proved, scope)
        if resting:
            yield cells(f"{label} if flags hold", resting)
    if unsure:
        yield cells("Unsure", unsure)
        yield Entry("", "They may be misread, so they count as covered: no proof rests on them.")
    if analysis.unproved_flags:
        yield cells("Unproved flags", analysis.unproved_flags)
        yield Entry("", "They count as mines here; --ignore-flags treats them as covered.")
    if analysis.sea_probability is not None and (sea := _sea_size(position)):
        chance = risk(analysis, analysis.sea_probability)
        yield Entry(
            f"Sea ({sea:,})",
            f"{chance} chance of a mine in each covered cell that touches no number",
        )
    yield Entry("Status", _status(analysis))


def _listed(cells: frozenset[Cell], position: Position, window: Window) -> str:
    shown: Collection[Cell] = cells
    if len(cells) > _MOST_LISTED and window != Window.whole(position):
        inside = [cell for cell in product(*window) if cell in cells]
        near, centre = inside or islice(cells, _MOST_LISTED), window.centre
        shown = heapq.nsmallest(_SAMPLE, near, key=lambda cell: (dist(cell, centre), cell))
    text = " ".join(map(str, sorted(shown)))
    more = len(cells) - len(shown)
    return f"{text} and {more:,} more; --json lists them all" if more else text


def _sea_size(position: Position) -> int:
    opened = position.cells.translate(bytes(value < COVERED for value in range(256)))
    beside = position.grid.count_around(opened)
    # Each count joins its cell's byte, which stays COVERED only where the count is 0.
    joined = int.from_bytes(beside) * 16 | int.from_bytes(position.cells)
    return joined.to_bytes(len(beside)).count(COVERED)


def _status(analysis: Analysis) -> str:
    if analysis.status == "no-total":
        return (
            "no total. The cells listed are proved by the numbers alone; "
            "probabilities need the number of mines: give --mines or --mines-left."
        )
    if analysis.status == "estimate":
        return (
            "estimate. This board was too tangled to count exactly within the budget. "
            "The safe cells and mines listed are proved, though more may be provable. "
            "Every percentage is an estimate. A longer --timeout may help."
        )
    return "exact" if analysis.layouts is None else f"exact, over {_layouts(analysis.layouts)}"


def _layouts(count: int) -> str:
    if count < 10**_LONGEST_COUNT:
        return f"{count:,} layout{'' if count == 1 else 's'}"
    from decimal import Decimal

    return f"{Decimal(count):.3e} layouts"


def click_summary(analysis: Analysis, candidate: Candidate) -> str:
    """As in "(3, 4), 12.5% chance of a mine"."""
    cell, chance = candidate.cell, candidate.mine_probability
    if cell in analysis.safe_if_flags_hold:
        danger = "safe if the unproved flags are right"
    elif chance is None:
        danger = "a guess"
    else:
        danger = f"{risk(analysis, chance)} chance of a mine" if chance else "safe"
    if candidate.win_probability is None:
        return f"{cell}, {danger}"
    return f"{cell}, {danger}; perfect play wins {percent(candidate.win_probability)}"


def recommendation(analysis: Analysis, advice: Advice | None) -> Iterator[Entry]:
    if advice is None:
        undecided = analysis.position.cells.count(COVERED) > len(analysis.certain_mines)
        why = "no cell is proved safe" if undecided else "nothing is left to open"
        yield Entry("Best click", f"none: {why}")
        return
    yield Entry("Best click", click_summary(analysis, advice.best))
    yield Entry("Why", advice.reason)
    row, col = advice.best.cell
    if advice.best.mine_probability == 0 and analysis.probabilities[row][col]:
        yield Entry("", "The map shows the chances without the first click's protection.")
    if advice.safest.cell != advice.best.cell:
        tied = isclose(advice.safest.mine_probability or 0, advice.best.mine_probability or 0)
        remark = " (no safer than the best)" if tied else ""
        yield Entry("Safest click", click_summary(analysis, advice.safest) + remark)
    yield from _coin_flips(analysis, advice.coin_flips)


def _coin_flips(analysis: Analysis, flips: tuple[tuple[Cell, ...], ...]) -> Iterator[Entry]:
    for cells in flips[:_MOST_COIN_FLIPS]:
        yield Entry("Forced 50/50", " ".join(map(str, cells)))
    if len(flips) > _MOST_COIN_FLIPS:
        yield Entry("", f"and {len(flips) - _MOST_COIN_FLIPS:,} more; --json lists them all")
    if flips:
        proviso = "If the flags are right, no" if analysis.unproved_flags else "No"
        these, each = ("it", "it") if len(flips) == 1 else ("these", "each")
        yield Entry("", f"{proviso} later number can settle {these}: {each} will take a guess.")


def candidate_table(analysis: Analysis, advice: Advice) -> list[str]:
    """The top candidates under a heading line; empty if there is nothing to weigh up."""
    candidates = advice.candidates
    if len(candidates) < 2:
        return []

    def column(
        heading: str, values: list[float | None], show: Callable[[float], str] = percent
    ) -> list[list[str]]:
        if all(value is None for value in values):
            return []
        return [[heading, *("-" if value is None else show(value) for value in values)]]

    mine = "Mine (estimate)" if analysis.status == "estimate" else "Mine"
    wins = column("Win", [each.win_probability for each in candidates])
    ratings = column(
        "Win vs best (estimate)", [each.rating for each in candidates], "{:.3f}".format
    )
    all_solved = all(each.win_probability is not None for each in candidates)
    columns = [
        ["Click", *(str(each.cell) for each in candidates)],
        *column(mine, [each.mine_probability for each in candidates]),
        *wins,
        *([] if all_solved else ratings),
    ]
    return list(table(list(zip(*columns, strict=True)), "<" + ">" * len(columns)))
