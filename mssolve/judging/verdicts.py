"""Was that a good click? A verdict rests only on what the player could see."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from mssolve.board import Position
from mssolve.deadline import DEFAULT_TIMEOUT, Deadline, Progress
from mssolve.grid import Cell
from mssolve.results import Analysis
from mssolve.rules import Rule
from mssolve.solver import ADVICE_EFFORT, advise, analyse
from mssolve.solver.comparison import Comparison, compare, joint_safety
from mssolve.solver.failures import need_total
from mssolve.solver.opening import is_untouched
from mssolve.solver.queries import check_covered
from mssolve.solver.settings import check_settings
from mssolve.words import listing, percent

Verdict: TypeAlias = Literal["first", "safe", "best-guess", "worse-guess", "avoidable"]

# How far a rating must fall below 1 for blame. benchmarks/verdict_error.py tests the estimate's.
MARGINS = {"exact": 0.0, "estimate": 0.1, "risk": 0.25}


@dataclass(frozen=True, slots=True)
class Judgement:
    """The verdict on a click. Of a chord, `cell` is the riskiest cell that it opened."""

    cell: Cell
    verdict: Verdict
    mine_probability: float
    reason: str  # in a sentence or two
    better: Cell | None = None  # only for a worse guess or an avoidable risk
    rating: float | None = None  # the chance to win, relative to the best click's
    win_probability: float | None = None  # under perfect play; only if that was solved exactly


def judge(
    position: Position,
    cell: Cell,
    *,
    rule: Rule | None = None,
    effort: float = ADVICE_EFFORT,
    timeout: float | None = DEFAULT_TIMEOUT,
    progress: Progress = None,
) -> Judgement:
    """The verdict on opening the covered `cell`. `rule` says how the first click is protected."""
    cell = check_covered(position, cell)
    effort = check_settings("strong", effort, rule)
    need_total(position, "a verdict")
    deadline = Deadline(timeout, progress)
    analysis = analyse(position, timeout=timeout, progress=progress)
    judgement = verdict_on(analysis, [cell], rule, effort, deadline)
    if judgement.verdict == "safe":  # it loses nothing, so it keeps the whole position's chance
        advice = advise(analysis, effort=effort, timeout=deadline.timeout)
        return replace(judgement, win_probability=advice.best.win_probability if advice else None)
    if judgement.verdict == "avoidable" and judgement.rating is None:
        comparison = compare(analysis, cell, effort, deadline)
        return replace(judgement, rating=comparison.rating, win_probability=comparison.win)
    return judgement


def verdict_on(
    analysis: Analysis, cells: Sequence[Cell], rule: Rule | None, effort: float, deadline: Deadline
) -> Judgement:
    """The verdict on opening `cells` at once. It searches only as far as the verdict needs."""
    if rule and is_untouched(analysis.position):
        return Judgement(cells[0], "first", 0.0, "The first click cannot be a mine.")
    risky = [cell for cell in cells if cell not in analysis.safe]
    if not risky:
        proviso = _proviso(analysis.safe_if_flags_hold, cells)
        reason = f"{_named(cells)} proved safe{proviso}."
        return Judgement(cells[0], "safe", 0.0, reason, rating=1.0)

    risky.sort(key=lambda cell: -_chance(analysis, cell))
    cell = risky[0]
    if cell in analysis.certain_mines:
        reason = f"{cell} is a proved mine{_proviso(analysis.mines_if_flags_hold, [cell])}."
        better = _nearest_safe(analysis, cell) or _best_guess(analysis, effort, deadline)
        return Judgement(cell, "avoidable", 1.0, reason, better, 0.0, 0.0)

    risk = _chance(analysis, cell)
    if len(risky) > 1:
        risk = max(risk, 1 - joint_safety(analysis, risky, deadline))
    about = "about " * (analysis.status == "estimate")
    stake = f"{_named(risky)} {'a' if len(risky) == 1 else 'together a'} risk of {about}"
    stake += percent(risk)
    if safe := _nearest_safe(analysis, cell):
        proviso = _proviso(analysis.safe_if_flags_hold, [safe])
        return Judgement(cell, "avoidable", risk, f"{stake}, but {safe} is safe{proviso}.", safe)

    comparison = _charged(compare(analysis, cell, effort, deadline), _chance(analysis, cell), risk)
    is_worse = comparison.rating < 1 - MARGINS[comparison.method]
    return Judgement(
        cell,
        "worse-guess" if is_worse else "best-guess",
        risk,
        f"{stake}. {(_shortfall if is_worse else _approval)(comparison)}",
        comparison.best if is_worse else None,
        comparison.rating,
        comparison.win,
    )


def _chance(analysis: Analysis, cell: Cell) -> float:
    return analysis.probabilities[cell[0]][cell[1]] or 0.0


def _nearest_safe(analysis: Analysis, cell: Cell) -> Cell | None:
    safe = analysis.safe - analysis.safe_if_flags_hold or analysis.safe
    return min(safe, key=lambda other: (math.dist(cell, other), other), default=None)


def _best_guess(analysis: Analysis, effort: float, deadline: Deadline) -> Cell | None:
    advice = advise(analysis, effort=effort, timeout=deadline.timeout)
    return advice.best.cell if advice else None


def _charged(comparison: Comparison, own_risk: float, whole_risk: float) -> Comparison:
    """A chord is a click on its riskiest cell, which also pays for any risk that the others add."""
    if math.isclose(own_risk, whole_risk):
        return comparison
    rating = comparison.rating * (1 - whole_risk) / (1 - own_risk)
    return Comparison(
        comparison.best, rating, "risk" if comparison.method == "risk" else "estimate"
    )


def _named(cells: Sequence[Cell]) -> str:
    return f"{listing([str(cell) for cell in cells])} {'is' if len(cells) == 1 else 'are'}"


def _proviso(resting_on_flags: frozenset[Cell], cells: Sequence[Cell]) -> str:
    return "" if resting_on_flags.isdisjoint(cells) else ", if the flags are right"


def _approval(comparison: Comparison) -> str:
    match comparison.method:
        case "exact":
            return "No cell is safe, and no click wins more often."
        case "estimate":
            return "No cell is safe, and by the estimate no click is clearly better."
    return "No cell was proved safe. Judged by risk alone, no click is clearly better."


def _shortfall(comparison: Comparison) -> str:
    best, share = comparison.best, percent(comparison.rating, 0)
    if comparison.win is not None and comparison.best_win is not None:
        return (
            f"Perfect play wins {percent(comparison.win)} after it, "
            f"but {percent(comparison.best_win)} after {best}."
        )
    match comparison.method:
        case "exact":
            return f"It wins {share} as often as {best}."
        case "estimate":
            return f"By the estimate it wins {share} as often as {best}."
    return f"Judged by risk alone, it survives {share} as often as {best}."
