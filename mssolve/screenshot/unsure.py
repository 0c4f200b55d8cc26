"""Solve a position without trusting the cells that may be misread."""

from collections.abc import Iterable
from dataclasses import replace

from mssolve.board import COVERED, Position
from mssolve.grid import Cell
from mssolve.results import Advice, Analysis, Candidate

_REASON = "It is the safest of the cells that were read for sure."


def cover_unsure(position: Position, unsure: Iterable[Cell]) -> Position:
    """A covered cell claims nothing, so whatever this position proves holds of the real one."""
    cells = bytearray(position.cells)
    for cell in unsure:
        cells[position.grid.index(cell)] = COVERED
    return replace(position, cells=bytes(cells))


def around_unsure(
    analysis: Analysis, advice: Advice | None, unsure: frozenset[Cell]
) -> tuple[Analysis, Advice | None]:
    """The answers for such a position, offering no unsure cell: it may be open already."""
    analysis = replace(
        analysis,
        safe=analysis.safe - unsure,
        certain_mines=analysis.certain_mines - unsure,
        safe_if_flags_hold=analysis.safe_if_flags_hold - unsure,
        mines_if_flags_hold=analysis.mines_if_flags_hold - unsure,
    )
    if not advice:
        return analysis, None
    advice = replace(advice, coin_flips=tuple(filter(unsure.isdisjoint, advice.coin_flips)))
    if all(each.cell not in unsure for each in (advice.safest, *advice.candidates)):
        return analysis, advice
    risks = [
        (chance, (row, col) in analysis.safe_if_flags_hold, (row, col))
        for row, col in set(analysis.position.find(COVERED)) - unsure - analysis.certain_mines
        if (chance := analysis.probabilities[row][col]) is not None
    ]
    if not risks:
        return analysis, None
    chance, _, cell = min(risks)
    safest = Candidate(cell, chance)
    return analysis, Advice((safest,), safest, _REASON, coin_flips=advice.coin_flips)
