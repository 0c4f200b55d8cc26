"""A run: the first so many games of a match, shared out in batches and counted once each."""

from collections.abc import Callable, Iterator, Sequence
from typing import Protocol

from mssolve.bench.play import Match, Record
from mssolve.bench.results_file import ResultsFile
from mssolve.bench.score import Standings
from mssolve.errors import InputError

MAX_GAMES = 1_000_000_000

_LARGEST_BATCH = 5000
_REPLAYED_GAMES = 200
_REPLAYED_CPU_US = 500_000


class Workers(Protocol):
    batch_seconds: float  # long enough to hide the cost of handing a batch over

    def play(self, match: Match, batches: Iterator[Sequence[int]]) -> Iterator[list[Record]]:
        """The records of every batch, in any order. Takes a batch only when there is room."""

    def close(self) -> None: ...


class Run:
    """Games 0 to `games - 1` of `match`, less those that `output` holds already."""

    def __init__(self, match: Match, games: int, output: ResultsFile | None = None) -> None:
        self.match = match
        self.games = games
        self.standings = Standings(match)
        self._output = output
        self._counted = bytearray(games)
        self._sample: list[Record] = []  # saved games, to see that the players have not changed
        for record in output.records() if output else ():
            if record.game < games and not self._counted[record.game]:
                self._count(record)
                if self.standings.games <= _REPLAYED_GAMES and (
                    not self._sample or self._cpu_us() <= _REPLAYED_CPU_US
                ):
                    self._sample.append(record)

    def finish(self, workers: Workers, progress: Callable[[float], object] = float) -> Standings:
        if self.standings.games < self.games:
            progress(self.standings.games / self.games)
            self._check_players(workers)
            for records in workers.play(self.match, self._batches(workers.batch_seconds)):
                if self._output:
                    self._output.append(records)
                for record in records:
                    self._count(record)
                progress(self.standings.games / self.games)
        return self.standings

    def _count(self, record: Record) -> None:
        self._counted[record.game] = True
        self.standings.add(record)

    def _cpu_us(self) -> int:
        return sum(score.cpu_us for score in self.standings.scores)

    def _batches(self, seconds: float) -> Iterator[range]:
        """The games still to play. Batches start small and grow until one takes `seconds`."""
        start = 0
        while (start := self._counted.find(False, start)) >= 0:
            played = self.standings.games
            affordable = int(seconds * 1e6 * played / max(self._cpu_us(), 1))
            end = min(start + max(1, min(affordable, played, _LARGEST_BATCH)), self.games)
            if (counted := self._counted.find(True, start, end)) >= 0:
                end = counted
            yield range(start, end)
            start = end

    def _check_players(self, workers: Workers) -> None:
        def replay() -> list[Record]:
            [records] = workers.play(self.match, iter([[record.game for record in self._sample]]))
            return records

        def moves(records: list[Record], player: int) -> list[int]:
            return [record.results[player].moves for record in records]

        if not (self._output and self._sample):
            return
        replayed = replay()
        for player, name in enumerate(self.match.players):
            now = moves(replayed, player)
            # A bot that does not even repeat itself cannot be told from a changed one.
            if now != moves(self._sample, player) and now == moves(replay(), player):
                raise InputError(
                    f"{name} no longer makes the moves saved in {self._output.path}, so the games "
                    "would be those of two different players: choose another file"
                )
