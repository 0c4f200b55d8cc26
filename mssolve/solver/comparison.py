"""How a risky click compares with the best one."""

import math
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple, TypeAlias

from mssolve.kernel import native
from mssolve.kernel.supposed import Supposed, suppose
from mssolve.model import COVERED, Analysis, Cell, Facts
from mssolve.model.deadline import Deadline
from mssolve.solver.advice import TABLE, is_searchable
from mssolve.solver.failures import GAVE_UP
from mssolve.solver.safest import safest_cell
from mssolve.solver.settings import model, stages
from mssolve.solver.symmetry import StandardForm

_FEW_OPENED, _MOST_CELLS, _MOST_STARTS = 4, 1000, 2000

_Duel: TypeAlias = tuple[native.Basis, native.RatedClick, native.RatedClick]  # best, and own
STARTS: dict[object, _Duel] = {}


class Comparison(NamedTuple):
    best: Cell
    rating: float  # the click's chance to win, as a share of the best's
    method: Literal["exact", "estimate", "risk"]  # by `risk`, it is only the chance to be safe
    win: float | None = None  # under perfect play, if the whole game was solved
    best_win: float | None = None


def compare(analysis: Analysis, cell: Cell, effort: float, deadline: Deadline) -> Comparison:
    """`cell` must be undecided. It rates 1 if it is the choice of `advise`, or of play."""
    if is_searchable(analysis):
        with suppress(*GAVE_UP):
            searched = _searched(analysis, cell, effort, deadline)
            if searched.best not in analysis.position.unsure:
                return searched
    best = safest_cell(analysis)
    return Comparison(best, _safety(analysis, cell) / _safety(analysis, best), "risk")


def _searched(analysis: Analysis, cell: Cell, effort: float, deadline: Deadline) -> Comparison:
    form = StandardForm(analysis.facts)
    alike = form.images(cell)
    basis, best, own = _remembered(form.position, alike, effort, deadline)
    is_best = best.cell in alike or own.win >= best.win
    name, rating = (cell, 1.0) if is_best else (form.restore(best.cell), own.win / best.win)
    match basis:
        case native.Basis.ENDGAME:
            return Comparison(name, rating, "exact", own.win, best.win)
        case native.Basis.COIN_FLIP if math.isclose(_safety(analysis, cell), 0.5):
            return Comparison(name, rating, "exact")
        case native.Basis.LOOKAHEAD | native.Basis.COIN_FLIP | native.Basis.TWO_STEP:
            return Comparison(name, rating, "estimate")
    return Comparison(name, rating, "risk")


def _remembered(
    position: Facts | Supposed, alike: Collection[Cell], effort: float, deadline: Deadline
) -> _Duel:
    """The first guesses take the deepest search, and recur from game to game."""
    is_kept = _is_start(position) and len(position.cells) <= _MOST_CELLS
    key = (position, min(alike), effort) if is_kept else None
    if not (duel := STARTS.get(key)):
        duel = _duel(position, alike, effort, deadline)
        if key and len(STARTS) < _MOST_STARTS:
            STARTS[key] = duel
    return duel


def _duel(
    position: Facts | Supposed, alike: Collection[Cell], effort: float, deadline: Deadline
) -> _Duel:
    """The guess that `strong` would play all but never earns blame, so is spared a deep search."""

    def compared(stage: native.Effort) -> _Duel:
        beat = deadline.progress and deadline.beat
        ranking = native.compare(position, *min(alike), model(), stage, deadline.remaining, beat)
        return ranking.basis, ranking.clicks[0], ranking.clicks[1]

    exact, glance, estimate = stages(effort, TABLE)
    if (solved := compared(exact))[0] == native.Basis.ENDGAME:
        return solved
    if not _is_start(position):  # where play searches nearly as deep
        played = native.rank(position, model(), glance, deadline.remaining)
        if played.basis == native.Basis.LOOKAHEAD and played.clicks[0].cell in alike:
            return played.basis, played.clicks[0], played.clicks[0]
    return compared(estimate)


def _is_start(position: Facts | Supposed) -> bool:
    return len(position.cells) - position.cells.count(COVERED) <= _FEW_OPENED


def joint_safety(analysis: Analysis, cells: Sequence[Cell], deadline: Deadline) -> float:
    """The chance that none of `cells` is a mine."""
    safety = _safety(analysis, cells[0])
    for supposed, (row, col) in enumerate(map(analysis.position.grid.place, cells[1:]), 1):
        probabilities = analysis.rows  # as if independent, where there is no exact count
        if safety and analysis.status == "exact":
            board = suppose(analysis.facts, cells[:supposed])
            with suppress(*GAVE_UP):
                probabilities = native.analyse(board, deadline.remaining, None).probabilities
        safety *= 1 - (probabilities[row][col] or 0)
    return safety


def _safety(analysis: Analysis, cell: Cell) -> float:
    return 1 - analysis.chance(cell)
