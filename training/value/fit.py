"""Fit the value model of `strong` to its own games, and write `mssolve/solver/weights.txt`.

    python training/value/fit.py [SHARE]

It starts from nothing, and each round plays with the last round's model. The seeds are words, so
they are never those of `mssolve bench`. It takes about 90 minutes of CPU time and 8 GB; SHARE
scales the number of games.
"""

import multiprocessing
import random
import sys
from functools import partial

import numpy as np
from network import FEATURES, SPOT_FEATURES, Batch, Network, blank_weights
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
    rows = []
    for position, worth in found:
        inputs = _kernel.appraise(position, model)
        if inputs.spots:
            rows.append((inputs.whole, inputs.spots, inputs.next_safety, worth))
    batches = []
    for start in range(0, len(rows) - BATCH + 1, BATCH):
        whole, spots, safety, worth = zip(*rows[start : start + BATCH], strict=True)
        exact = np.frombuffer(b"".join(spots), np.float32).reshape(-1, SPOT_FEATURES)
        batches.append(
            Batch(
                np.frombuffer(b"".join(whole), np.float32).reshape(-1, FEATURES),
                np.rint(exact * 255).astype(np.uint8),
                np.array([len(each) for each in spots]) // exact[0].nbytes,
                np.array(safety, np.float32),
                np.array(worth, np.float32),
            )
        )
    return batches


def play(weights: list[float], round_number: int, first_game: int) -> list[Batch]:
    model = _kernel.Model(weights)
    seeds = [f"fit {round_number} {first_game + game}" for game in range(GAMES_PER_TASK)]
    return to_batches([example for seed in seeds for example in examples(seed, model)], model)


def fitted(batches: list[Batch], seed: int = 0, epochs: int = 6, decay: float = 0.02) -> Network:
    network = Network(batches[:: len(batches) // 400 + 1], seed)
    network.fit(batches, epochs, decay)
    return network


def distilled(batches: list[Batch]) -> Network:
    """A fit to the mean of several fits, without the quirks that a search would seek out in one."""
    teachers = [fitted(batches, seed) for seed in range(1, TEACHERS + 1)]
    means = [np.mean([teacher.run(batch) for teacher in teachers], axis=0) for batch in batches]
    smooth = [batch._replace(worth=mean) for batch, mean in zip(batches, means, strict=True)]
    return fitted(smooth, epochs=15, decay=0)


def main(share: str = "1") -> None:
    weights, rounds = blank_weights(), []
    for number, games in enumerate(ROUNDS):
        firsts = range(0, round(games * float(share)), GAMES_PER_TASK)
        with multiprocessing.Pool() as pool:
            fresh = [b for task in pool.map(partial(play, weights, number), firsts) for b in task]
        held_out = fresh[: len(fresh) // 30]
        rounds = [*rounds, fresh[len(held_out) :]][-ROUNDS_REMEMBERED:]
        batches = [batch for each in rounds for batch in each]
        network = distilled(batches) if number == len(ROUNDS) - 1 else fitted(batches)
        weights = network.flatten()
        print(f"round {number}: mean squared error {network.error(held_out):.5f}", flush=True)
    WEIGHTS.write_text("".join(f"{weight}\n" for weight in weights))


if __name__ == "__main__":
    main(*sys.argv[1:])
