"""After a loss: was the click avoidable, a worse guess than the best, or bad luck?"""

from math import isclose
from typing import Literal, NamedTuple

from mssolve.grid import Cell
from mssolve.render import percent
from mssolve.render.tiles import risk
from mssolve.results import Advice, Analysis

_SOUND_RATING = 0.99  # ratings are estimates: a smaller gap is no ground for blame


class Review(NamedTuple):
    verdict: Literal["avoidable", "worse-guess", "bad-luck"]
    text: str
    better: tuple[Cell, ...] = ()


def review(before: Analysis, advice: Advice, cell: Cell) -> Review:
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

    own = next((each for each in (*advice.candidates, advice.safest) if each.cell == cell), None)
    if own and own.win_probability is not None and best.win_probability is not None:
        if _exceeds(best.win_probability, own.win_probability):
            text = (
                f"{yours} and left a chance to win of {percent(own.win_probability)}; "
                f"{best.cell} left {percent(best.win_probability)}."
            )
            return Review("worse-guess", text, (best.cell,))
        return Review("bad-luck", f"You had to guess. {yours}, and no click was better.")
    if own and own.rating is not None:
        if own.rating < _SOUND_RATING:
            text = (
                f"{yours}. By the solver's estimate it wins {percent(own.rating, 0)} "
                f"as often as the best guess, {best.cell}."
            )
            return Review("worse-guess", text, (best.cell,))
    elif _exceeds(chance, best.mine_probability):
        text = f"{yours}; the best guess, {best.cell}, had {risk(before, best.mine_probability)}."
        return Review("worse-guess", text, (best.cell,))
    return Review("bad-luck", f"You had to guess. {yours}, a sound choice that did not come off.")


def _exceeds(first: float, second: float) -> bool:
    return first > second and not isclose(first, second)
