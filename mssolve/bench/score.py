"""Totals and intervals. Nothing here depends on the order in which games arrive."""

import math
from dataclasses import dataclass
from statistics import NormalDist

from mssolve.bench.series import Result, Round, Series

_Z = NormalDist().inv_cdf(0.975)


@dataclass(slots=True)
class Score:
    """One player's totals."""

    player: str
    games: int = 0
    wins: int = 0
    guesses: int = 0
    cpu_us: int = 0
    moves: int = 0

    def add(self, result: Result) -> None:
        self.games += 1
        self.wins += result.won
        self.guesses += result.guesses
        self.cpu_us += result.cpu_us
        self.moves += result.moves

    @property
    def win_rate(self) -> float:
        return self.wins / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% score interval."""
        losses = self.games - self.wins
        centre = self.wins + _Z**2 / 2
        spread = _Z * math.sqrt(self.wins * losses / self.games + _Z**2 / 4)
        low, high = ((centre + side * spread) / (self.games + _Z**2) for side in (-1, 1))
        return low if self.wins else 0.0, high if losses else 1.0

    @property
    def guesses_per_game(self) -> float:
        return self.guesses / self.games

    @property
    def cpu_ms_per_game(self) -> float:
        return self.cpu_us / 1000 / self.games

    @property
    def signature(self) -> str:
        return f"{self.moves % 2**64:016x}"


class Standings:
    """The scores of a series and, with two players, the games that only one of them won."""

    def __init__(self, series: Series) -> None:
        self.series = series
        self.scores = [Score(name) for name in series.players]
        self.only_first_won = 0
        self.only_second_won = 0

    def add(self, played: Round) -> None:
        for score, result in zip(self.scores, played.results, strict=True):
            score.add(result)
        first, second = played.results[0].won, played.results[-1].won
        self.only_first_won += first > second
        self.only_second_won += second > first

    @property
    def games(self) -> int:
        return self.scores[0].games

    @property
    def difference(self) -> float:
        """The first player's win rate less the second's."""
        return (self.only_first_won - self.only_second_won) / self.games

    @property
    def difference_interval(self) -> tuple[float, float]:
        """A paired 95% interval. A game added to each side keeps it honest when few differ."""
        games = self.games + 2
        first, second = (self.only_first_won + 1) / games, (self.only_second_won + 1) / games
        spread = _Z * math.sqrt((first + second - (first - second) ** 2) / games)
        return max(-1.0, first - second - spread), min(1.0, first - second + spread)
