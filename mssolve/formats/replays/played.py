"""What reading a replay comes to."""

from typing import NamedTuple, Self

from mssolve.model import Game, Recording


class Played(NamedTuple):
    """A recording with its game at the end, and the indices of the moves that opened something."""

    recording: Recording
    game: Game
    openers: list[int]

    @classmethod
    def of(cls, recording: Recording) -> Self:
        game, moves = Game(recording.layout), enumerate(recording.moves)
        openers = [index for index, move in moves if game.play(move) and move.kind != "flag"]
        return cls(recording, game, openers)
