"""Fit the value model of `strong` to its own games, and write `mssolve/solver/weights.txt`.

Each round plays with the last round's model. The seeds are words, so they are never those of
`mssolve bench`. It takes about two hours of CPU time and 8 GB. Needs the `benchmarks` extra.
"""

import multiprocessing
import random
from functools import partial

import numpy as np
from network import FEATURES, SPOT_FEATURES, Batch, Network, blank_weights
from self_play import examples

from mssolve import Position, _kernel
from mssolve.solver.settings import WEIGHTS

ROUNDS = (10_000, 10_000, 20_000, 40_000, 120_000, 400_000, 1_500_000)  # games in each
GAMES_PER_TASK = 10_000
BATCH = 512
EPOCHS = 10


def to_batches(found: list[tuple[Position, float]], model: _kernel.Model) -> list[Batch]:
    random.Random(0).shuffle(found)
    rows = []
    for position, worth in found:
        _, safety, whole, spots = _kernel.appraise(position, model)
        if spots:
            rows.append((whole, spots, safety, worth))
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


def main() -> None:
    weights, earlier = blank_weights(), []
    for number, games in enumerate(ROUNDS):
        with multiprocessing.Pool() as pool:
            tasks = pool.map(partial(play, weights, number), range(0, games, GAMES_PER_TASK))
        fresh = [batch for batches in tasks for batch in batches]
        held_out, fresh = fresh[: len(fresh) // 20], fresh[len(fresh) // 20 :]
        network = Network(fresh[:400])
        network.fit(fresh + earlier, EPOCHS)
        weights, earlier = network.flatten(), fresh
        print(f"round {number}: mean squared error {network.error(held_out):.5f}", flush=True)
    WEIGHTS.write_text("".join(f"{weight}\n" for weight in weights))


if __name__ == "__main__":
    main()
