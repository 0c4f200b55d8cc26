"""How far one player is ahead of another on the same layouts, and how sure that is."""

import math
from statistics import NormalDist
from typing import NamedTuple

ERROR_RATE = 0.05
Z = NormalDist().inv_cdf(1 - ERROR_RATE / 2)

GAME = 1_000_000  # leads are whole millionths of a game, so their sums are the same in any order


class Difference(NamedTuple):
    """The first player's leads, game by game."""

    games: int = 0
    total: int = 0
    squares: int = 0

    def plus(self, lead: int) -> "Difference":
        return Difference(self.games + 1, self.total + lead, self.squares + lead**2)

    @property
    def mean(self) -> float:
        return self.total / (GAME * self.games)

    @property
    def variance(self) -> float:
        """Of one game's lead."""
        return self.squares / (GAME**2 * self.games) - self.mean**2

    @property
    def interval(self) -> tuple[float, float]:
        """Wald's 95% interval. A game added to each side keeps it honest when few differ."""
        padded = self.plus(GAME).plus(-GAME)
        return _around(padded.mean, Z * math.sqrt(padded.variance / padded.games))

    @property
    def anytime_interval(self) -> tuple[float, float]:
        """In 95% of runs it holds the truth at every look, so it may decide when to stop.

        It is Robbins's normal-mixture bound, with the same two games as its prior.
        """
        prior = 2
        spread = self.games * self.variance + prior
        bound = math.sqrt(spread * math.log(spread / (prior * ERROR_RATE**2)))
        return _around(self.mean, bound / self.games)


def _around(centre: float, margin: float) -> tuple[float, float]:
    return max(-1.0, centre - margin), min(1.0, centre + margin)
