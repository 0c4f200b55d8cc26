"""The player: a turn of each strategy."""

import math

from mssolve import _kernel
from mssolve.arguments import instance
from mssolve.board import COVERED, Position
from mssolve.deadline import DEFAULT_TIMEOUT, Deadline
from mssolve.grid import Cell
from mssolve.results import Decision, Strategy
from mssolve.rules import Rule
from mssolve.solver.analysis import analyse
from mssolve.solver.failures import contradiction, need_total
from mssolve.solver.opening import book_opening, book_turn, first_click, is_in_book, is_untouched
from mssolve.solver.settings import TIE_BREAK_WORK, check_settings, model, search


def decide(
    position: Position,
    strategy: Strategy = "strong",
    *,
    effort: float = 1.0,
    rule: Rule | None = None,
) -> Decision:
    """Every cell that is proved safe, or else one guess. No cell if there is none to open.

    `rule` says how the first click is protected. The same position always gets the same answer.
    """
    instance(position, Position, "the position")
    effort = check_settings(strategy, effort, rule)
    if rule is not None and is_untouched(position):
        if strategy == "strong":
            return Decision((first_click(position, rule, effort),), False)
        return Decision((book_opening(position, rule),), False)
    if position.mines is None:
        proved = analyse(position)
        if not proved.safe and position.cells.count(COVERED) > len(proved.certain_mines):
            need_total(position, "a guess")
        return Decision(tuple(sorted(proved.safe)), False)
    try:
        try:
            turn = _turn(position, strategy, effort)
        except _kernel.TooHardError:
            return _decide_by_estimate(position)
    except _kernel.NoLayoutError:
        raise contradiction(position, Deadline(DEFAULT_TIMEOUT)) from None
    return Decision(turn.cells, turn.is_guess)


def _decide_by_estimate(position: Position) -> Decision:
    answer = _kernel.estimate(position, 0, math.inf, None)
    if answer.safe:
        return Decision(tuple(sorted(answer.safe)), False)
    return Decision((least_likely(answer.probabilities),), True)


def _turn(position: Position, strategy: Strategy, effort: float) -> _kernel.Turn:
    if strategy == "heuristic":
        return _kernel.play_heuristic(position)
    if strategy == "safest":
        return _kernel.play_safest(position, TIE_BREAK_WORK)
    if is_in_book(position):
        return book_turn(position, effort)
    return _kernel.play_strong(position, model(), search(effort))


def least_likely(probabilities: list[list[float | None]]) -> Cell:
    """The first cell with the lowest chance of a mine, of those that are not safe."""
    lowest = [min(filter(None, line), default=math.inf) for line in probabilities]
    row = lowest.index(min(lowest))
    return row, probabilities[row].index(lowest[row])
