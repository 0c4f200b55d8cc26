"""Fit the value model of `strong` to its own games, and write `mssolve/solver/weights.txt`.

    python training/value/fit.py [SHARE]

It needs the `training` extra. It starts from nothing, and each round plays with the last round's
model. The seeds are words, so they are never those of `mssolve bench`. It takes about two hours of
CPU time and 8 GB; SHARE scales the number of games.
"""

import multiprocessing
import random
import sys
from functools import partial

import numpy as np
from learner import Learner
from network import Batch, blank_weights
from self_play import examples

from mssolve import Position, _kernel
from mssolve.solver.settings import WEIGHTS

ROUNDS = (10_000, 10_000, 20_000, 40_000, 120_000, 400_000, 500_000, 700_000)  # games in each
GAMES_PER_TASK = 10_000
BATCH = 512
ROUNDS_REMEMBERED = 3
TEACHERS = 4


def to_batches(found: list[tuple[Position, float]], model: _kernel.Model) -> list[Batch]:
    random.Random(0).shuffle(found)
    appraised = ((_kernel.appraise(position, model), worth) for position, worth in found)
    rows = [(inputs, worth) for inputs, worth in appraised if inputs.spots]
    starts = range(0, len(rows) - BATCH + 1, BATCH)
    return [Batch.of(*zip(*rows[start : start + BATCH], strict=True)) for start in starts]


def play(weights: list[float], round_number: int, first_game: int) -> list[Batch]:
    model = _kernel.Model(weights)
    seeds = [f"fit {round_number} {first_game + game}" for game in range(GAMES_PER_TASK)]
    return to_batches([example for seed in seeds for example in examples(seed, model)], model)


def fitted(batches: list[Batch], seed: int = 0, epochs: int = 6, decay: float = 0.02) -> Learner:
    learner = Learner(batches[:: len(batches) // 400 + 1], seed)
    learner.fit(batches, epochs, decay)
    return learner


def distilled(batches: list[Batch]) -> Learner:
    """A fit to the mean of several fits, without the quirks that a search would seek out in one."""
    teachers = [fitted(batches, seed) for seed in range(1, TEACHERS + 1)]
    means = [np.mean([teacher.chances(batch) for teacher in teachers], axis=0) for batch in batches]
    smooth = [batch._replace(worth=mean) for batch, mean in zip(batches, means, strict=True)]
    return fitted(smooth, epochs=15, decay=0)


def main(share: str = "1") -> None:
    weights, rounds = blank_weights(), []
    for number, games in enumerate(ROUNDS):
        firsts = range(0, round(games * float(share)), GAMES_PER_TASK)
        with multiprocessing.get_context("spawn").Pool() as pool:
            fresh = [b for task in pool.map(partial(play, weights, number), firsts) for b in task]
        held_out = fresh[: len(fresh) // 30]
        rounds = [*rounds, fresh[len(held_out) :]][-ROUNDS_REMEMBERED:]
        batches = [batch for each in rounds for batch in each]
        learner = distilled(batches) if number == len(ROUNDS) - 1 else fitted(batches)
        weights = learner.network().flatten()
        print(f"round {number}: mean squared error {learner.error(held_out):.5f}", flush=True)
    WEIGHTS.write_text("".join(f"{weight}\n" for weight in weights))


if __name__ == "__main__":
    main(*sys.argv[1:])
