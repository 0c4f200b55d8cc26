"""The click to make, with its rivals and its reason, for a person."""

import math
from contextlib import suppress
from dataclasses import replace

from mssolve import _kernel
from mssolve.arguments import instance
from mssolve.board import COVERED
from mssolve.deadline import DEFAULT_TIMEOUT, Deadline
from mssolve.grid import Cell
from mssolve.results import Advice, Analysis, Candidate, Strategy
from mssolve.rules import Rule
from mssolve.solver import reasons
from mssolve.solver.coin_flips import forced_coin_flips
from mssolve.solver.failures import GAVE_UP
from mssolve.solver.opening import best_openings, book_opening, is_untouched
from mssolve.solver.play import least_likely
from mssolve.solver.settings import TIE_BREAK_WORK, check_settings, model, search
from mssolve.solver.symmetry import StandardForm

ADVICE_EFFORT = 50.0  # a person waits for one position: up to about a second

TABLE = 5  # clicks
_MOST_CELLS_SEARCHED = 250_000  # beyond this, each "what if" would take as long as the analysis


def advise(
    analysis: Analysis,
    strategy: Strategy = "strong",
    *,
    effort: float = ADVICE_EFFORT,
    rule: Rule | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Advice | None:
    """The best click. `None` if nothing is left to open, or if only the total could rank guesses.

    `rule` says how the first click is protected.
    """
    effort = check_settings(strategy, effort, rule)
    deadline = Deadline(timeout)
    position = instance(analysis, Analysis, "the analysis").position
    if position.cells.count(COVERED) == len(analysis.certain_mines):
        return None
    if rule is not None and is_untouched(position):
        best: tuple[Candidate, ...] = (Candidate(book_opening(position, rule), 0.0),)
        if strategy == "strong":
            with suppress(*GAVE_UP):
                best = best_openings(position, rule, effort, deadline)
        return Advice(best[:TABLE], best[0], reasons.opening(best[0], rule))
    if analysis.status == "no-total" and not analysis.safe:
        return None

    advice = _best_click(analysis, strategy, effort, deadline)
    flips = forced_coin_flips(analysis, deadline)
    if any(advice.best.cell in cells for cells in flips):
        reason = reasons.FORCED if strategy == "strong" else advice.reason
        advice = replace(advice, reason=reason, forced_coin_flip=True)
    return replace(advice, coin_flips=flips) if flips else advice


def _best_click(
    analysis: Analysis, strategy: Strategy, effort: float, deadline: Deadline
) -> Advice:
    searchable = is_searchable(analysis)
    safest = _candidate(analysis, _safest_cell(analysis, searchable, deadline))
    if searchable and strategy == "strong":
        with suppress(*GAVE_UP):
            return _strong(analysis, safest, effort, deadline)
    if strategy == "heuristic" and analysis.status != "no-total":
        turn = _kernel.play_heuristic(analysis.position)
        if turn.cells and turn.cells[0] not in analysis.certain_mines:  # never advise a mine
            own = _candidate(analysis, turn.cells[0])
            return Advice((own,), safest, reasons.heuristic(analysis, own, turn.is_guess))
    return Advice((safest,), safest, reasons.safest(analysis, safest, strategy == "strong"))


def is_searchable(analysis: Analysis) -> bool:
    return analysis.status == "exact" and len(analysis.position.cells) <= _MOST_CELLS_SEARCHED


def _candidate(analysis: Analysis, cell: Cell) -> Candidate:
    return Candidate(cell, analysis.probabilities[cell[0]][cell[1]])


def _rounded_risk(candidate: Candidate) -> float:
    return round(candidate.mine_probability or 0, 10)


def _safest_cell(analysis: Analysis, searchable: bool, deadline: Deadline) -> Cell:
    if analysis.safe_if_flags_hold and (sure := analysis.safe - analysis.safe_if_flags_hold):
        return min(sure)
    if searchable:
        with suppress(*GAVE_UP):
            if cell := _kernel.safest(analysis.position, TIE_BREAK_WORK, deadline.remaining / 2):
                return cell
    return min(analysis.safe) if analysis.safe else least_likely(analysis.probabilities)


def _strong(analysis: Analysis, safest: Candidate, effort: float, deadline: Deadline) -> Advice:
    position = analysis.position
    table = 1 if analysis.safe else TABLE
    form = StandardForm(position)
    ranking = _kernel.rank(form.position, model(), search(effort, table), deadline.remaining)
    basis, clicks = ranking.basis, ranking.clicks
    if analysis.safe:
        # A safe click loses nothing, so it keeps the whole position's chance.
        if position.cells.count(COVERED) == len(analysis.safe) + len(analysis.certain_mines):
            safest = replace(safest, win_probability=1.0)
        elif clicks:
            safest = replace(safest, win_probability=clicks[0].win)
        return Advice((safest,), safest, reasons.safest(analysis, safest))
    if basis == _kernel.Basis.SAFETY:
        return Advice((safest,), safest, reasons.safest(analysis, safest, gave_up=True))

    top = clicks[0].win
    rated = [
        replace(
            _candidate(analysis, form.restore(click.cell)),
            win_probability=click.win if basis == _kernel.Basis.ENDGAME else None,
            rating=click.win / top if top > 0 else None,
        )
        for click in clicks
    ]
    if basis == _kernel.Basis.ENDGAME:  # ties are exact, and go to the safer, then the first cell
        rated.sort(key=lambda each: (-(each.rating or 0), _rounded_risk(each), each.cell))
    safest = next((rival for rival in rated if rival.cell == safest.cell), safest)
    is_safest = math.isclose(rated[0].mine_probability or 0, safest.mine_probability or 0)
    reason = reasons.guess(basis, rated[0], ranking.forced, is_safest, clicks[0].progress)
    return Advice(tuple(rated[:TABLE]), safest, reason, ranking.forced)
