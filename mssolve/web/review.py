"""After a loss: was the click avoidable, a worse guess than the best, or bad luck?"""

from math import isclose
from typing import Literal, NamedTuple

from mssolve.board import Position
from mssolve.deadline import Deadline
from mssolve.errors import BudgetError
from mssolve.grid import Cell
from mssolve.render import percent
from mssolve.render.tiles import risk
from mssolve.results import Advice, Analysis, Candidate
from mssolve.solver import advise, analyse, outcomes

_SOUND_RATING = 0.99  # ratings are estimates: a smaller gap is no ground for blame


class Review(NamedTuple):
    verdict: Literal["avoidable", "worse-guess", "bad-luck"]
    text: str
    better: tuple[Cell, ...] = ()


def review(before: Analysis, advice: Advice, cell: Cell, deadline: Deadline) -> Review:
    """Judge opening `cell`, knowing only the position `before` it and the advice there."""
    chance = before.probabilities[cell[0]][cell[1]]
    best = advice.best
    assert chance is not None  # a game has a total
    assert best.mine_probability is not None
    if cell in before.certain_mines:
        return Review("avoidable", f"{cell} was provably a mine.", tuple(sorted(before.safe)))
    yours = f"{cell} had a risk of {risk(before, chance)}"
    if before.safe:
        text = f"{yours}, but {min(before.safe)} was provably safe."
        return Review("avoidable", text, tuple(sorted(before.safe)))

    rated = (each for each in (*advice.candidates, advice.safest) if each.cell == cell)
    own = next(rated, Candidate(cell, chance))
    unlucky = f"No cell was proved safe. {yours}"
    if best.win_probability is not None:
        win = own.win_probability or _chance_to_win(before.position, cell, deadline)
        if win is not None and _exceeds(best.win_probability, win):
            text = (
                f"{yours} and left a chance to win of {percent(win)}; "
                f"{best.cell} left {percent(best.win_probability)}."
            )
            return Review("worse-guess", text, (best.cell,))
        if win is not None:
            return Review("bad-luck", f"{unlucky}, and no click was better.")
    if own.rating is not None:
        if own.rating >= _SOUND_RATING:
            return Review("bad-luck", f"{unlucky}, a sound choice that did not come off.")
        text = (
            f"{yours}. By the solver's estimate it wins {percent(own.rating)} "
            f"as often as the best guess, {best.cell}."
        )
        return Review("worse-guess", text, (best.cell,))
    if _exceeds(chance, best.mine_probability):
        text = f"{yours}; the best guess, {best.cell}, had {risk(before, best.mine_probability)}."
        return Review("worse-guess", text, (best.cell,))
    return Review("bad-luck", f"{unlucky}, and the solver's own guess was no safer.")


def _chance_to_win(position: Position, cell: Cell, deadline: Deadline) -> float | None:
    """With perfect play after `cell`, for a click that the advice left out. `None` if too hard."""

    def seconds() -> float:
        if deadline.passed or not (left := deadline.remaining):
            raise deadline.missed()
        return left

    total = 0.0
    try:
        for number, chance in outcomes(position, cell, timeout=seconds()).numbers.items():
            after = analyse(position.with_cell(cell, number), timeout=seconds())
            advice = advise(after, timeout=seconds())
            win = advice.best.win_probability if advice else 1.0
            if win is None:
                return None
            total += chance * win
    except BudgetError:
        return None
    return total


def _exceeds(first: float, second: float) -> bool:
    return first > second and not isclose(first, second)
