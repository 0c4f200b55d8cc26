"""Was that a good click? A verdict rests only on what the player could see."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, TypeAlias

from mssolve.model import Analysis, Cell, Position
from mssolve.model.deadline import DEFAULT_TIMEOUT, Deadline, Progress
from mssolve.model.position import given
from mssolve.model.rules import Rule
from mssolve.model.words import listing, percent
from mssolve.solver import ADVICE_EFFORT, advise, analyse
from mssolve.solver.coin_flips import is_forced_coin_flip
from mssolve.solver.comparison import Comparison, compare, joint_safety
from mssolve.solver.queries import check_covered
from mssolve.solver.settings import check_settings

Verdict: TypeAlias = Literal["first", "safe", "best-guess", "worse-guess", "avoidable", "unknown"]

# How far a rating must fall below 1 for blame. benchmarks/verdict_error.py tests the estimate's.
MARGINS = {"exact": 0.0, "estimate": 0.1, "risk": 0.25}

_name = lru_cache(maxsize=1024)(str)  # of a cell: a review prints hundreds


@dataclass(frozen=True, slots=True)
class Judgement:
    """The verdict on a click. Of a chord, `cell` is the riskiest cell that it opened."""

    cell: Cell
    verdict: Verdict  # `unknown` for a risk without a total, which might prove the cell safe
    mine_probability: float
    reason: str  # in a sentence or two
    better: Cell | None = None  # only for a worse guess or an avoidable risk
    rating: float | None = None  # the chance to win, relative to the best click's
    win_probability: float | None = None  # under perfect play; only if that was solved exactly


def judge(
    position: Position,
    cell: Cell,
    *,
    trust_flags: bool = False,
    rule: Rule | None = None,
    effort: float = ADVICE_EFFORT,
    timeout: float | None = DEFAULT_TIMEOUT,
    progress: Progress = None,
) -> Judgement:
    """The verdict on opening the covered `cell`. `rule` says how the first click is protected."""
    position = given(position, trust_flags)
    cell = check_covered(position, cell)
    effort = check_settings("strong", effort, rule)
    deadline = Deadline(timeout, progress)
    analysis = analyse(position, rule=rule, timeout=timeout, progress=progress)
    judgement = verdict_on(analysis, [cell], rule, effort, deadline)
    if judgement.rating == 1 and judgement.win_probability is None and analysis.to_open:
        advice = advise(analysis, effort=effort, timeout=deadline.timeout)  # it loses nothing
        return replace(judgement, win_probability=advice.best.win_probability if advice else None)
    if judgement.verdict == "avoidable" and judgement.rating is None:
        comparison = compare(analysis, cell, effort, deadline)
        return replace(judgement, rating=comparison.rating, win_probability=comparison.win)
    return judgement


def verdict_on(
    analysis: Analysis, cells: Sequence[Cell], rule: Rule | None, effort: float, deadline: Deadline
) -> Judgement:
    """The verdict on opening `cells` at once. It searches only as far as the verdict needs."""
    if rule and analysis.position.is_untouched:
        return Judgement(cells[0], "first", 0.0, "The first click cannot be a mine.")
    risky = sorted(filter(analysis.chance, cells), key=analysis.chance, reverse=True)
    if not risky:
        return safe_verdict(cells)

    cell, risk = risky[0], analysis.chance(risky[0])
    if risk == 1:
        better = _nearest_safe(analysis, cell) or _best_guess(analysis, effort, deadline)
        return Judgement(cell, "avoidable", 1.0, f"{cell} is a proved mine.", better, 0.0, 0.0)

    if len(risky) > 1:
        risk = max(risk, 1 - joint_safety(analysis, risky, deadline))
    about = "about " * (analysis.status != "exact")
    stake = f"{_named(risky)} {'a' if len(risky) == 1 else 'together a'} risk of {about}"
    stake += percent(risk)
    if analysis.status == "no-total":
        return Judgement(cell, "unknown", risk, f"{stake}. A verdict needs the number of mines.")
    safe = _nearest_safe(analysis, cell)
    if math.isclose(risk, 0.5) and is_forced_coin_flip(analysis, cell, deadline):
        reason = f"{stake}. It is a forced 50/50: no later number could settle it."
        win = None if safe else compare(analysis, cell, effort, deadline).win
        return Judgement(cell, "best-guess", risk, reason, None, 1.0, win)
    if safe:
        return Judgement(cell, "avoidable", risk, f"{stake}, but {safe} is safe.", safe)

    comparison = _charged(compare(analysis, cell, effort, deadline), analysis.chance(cell), risk)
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


def safe_verdict(cells: Sequence[Cell]) -> Judgement:
    return Judgement(cells[0], "safe", 0.0, f"{_named(cells)} proved safe.", None, 1.0)


def _nearest_safe(analysis: Analysis, cell: Cell) -> Cell | None:
    place = analysis.position.grid.place
    away = {other: math.dist(place(cell), place(other)) for other in analysis.to_open}
    return min(away, key=lambda other: (away[other], other), default=None)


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
    return f"{_name(cells[0])} is" if len(cells) == 1 else f"{listing([*map(_name, cells)])} are"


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
