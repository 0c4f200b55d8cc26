"""One game of a match. The seed and the game's number fix its layout, wherever it is played."""

import random
import struct
import threading
import time
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b
from itertools import chain
from typing import NamedTuple

from mssolve.bench.players import is_bot, load_player
from mssolve.board import COVERED, Layout, Position
from mssolve.errors import InputError
from mssolve.game import Game
from mssolve.grid import Cell, check_size
from mssolve.results import Decision
from mssolve.rules import Rule, Size, deal


@dataclass(frozen=True, slots=True)
class Match:
    """An endless series of games, numbered from 0, each played by every player."""

    size: Size
    rule: Rule = "classic"
    seed: int = 0
    players: tuple[str, ...] = ("strong",)

    def layout(self, number: int, start: Cell) -> Layout:
        return deal(*self.size, start, rule=self.rule, seed=f"{self.seed}/{number}")

    def check(self) -> None:
        """Fail now on what would fail in every game."""
        check_size(self.size.rows, self.size.cols)
        self.layout(0, (0, 0))  # a corner leaves the most room for mines
        for name in self.players:
            load_player(name, self.rule)
            if not is_bot(name):
                _known_opening(name, self.rule, self.size)


class Result(NamedTuple):
    """How one player did in one game."""

    won: bool
    start: Cell
    guesses: int  # the first click is not one
    cpu_us: int
    moves: int  # a 64-bit hash


class Record(NamedTuple):
    game: int
    results: tuple[Result, ...]  # in the order of `Match.players`


def play_games(match: Match, numbers: Iterable[int]) -> list[Record]:
    # A Dask worker plays in several threads of one process.
    alone = threading.current_thread() is threading.main_thread()
    clock = time.process_time_ns if alone else time.thread_time_ns

    def result(name: str, number: int) -> Result:
        began = clock()
        game, turns = play(match, name, number)
        guesses = sum([turn.is_guess for turn in turns[1:]])
        moves = hash_moves(number, turns)
        cpu_us = (clock() - began + 500) // 1000
        return Result(game.state == "won", turns[0].cells[0], guesses, cpu_us, moves)

    return [Record(n, tuple([result(name, n) for name in match.players])) for n in numbers]


def play(match: Match, name: str, number: int) -> tuple[Game, list[Decision]]:
    """The finished game and its turns. The mines are dealt after the first click is chosen."""
    player = load_player(name, match.rule)
    try:
        if is_bot(name):
            random.seed(f"player/{match.seed}/{number}")
            turns = [player(_blank(match.size))]
        else:
            turns = [_known_opening(name, match.rule, match.size)]
        game = Game(match.layout(number, turns[0].cells[0]))
        game.open(*turns[0].cells)
        while not game.over:
            turns.append(player(game.position))
            game.open(*turns[-1].cells)
    except InputError as error:
        raise InputError(f"game {number}: {error}") from error
    return game, turns


def hash_moves(number: int, turns: list[Decision]) -> int:
    values = [*chain.from_iterable(chain.from_iterable([turn.cells for turn in turns]))]
    packed = struct.pack(f"<Q{len(values)}I", number, *values)
    return int.from_bytes(blake2b(packed, digest_size=8).digest())


def _blank(size: Size) -> Position:
    return Position(size.rows, size.cols, bytes([COVERED]) * (size.rows * size.cols), size.mines)


@lru_cache(maxsize=8)
def _known_opening(name: str, rule: Rule, size: Size) -> Decision:
    """A strategy is deterministic, so it opens every game alike."""
    return load_player(name, rule)(_blank(size))
