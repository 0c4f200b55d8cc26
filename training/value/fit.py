"""Fit the model of `strong` to its own games.

    python training/value/fit.py OUTPUT GAMES [START]

It needs the `training` extra. It starts from nothing, or from the weights in the file START, and
writes to OUTPUT as it goes. The seeds are words, so they are never those of `mssolve bench`.
"""

import hashlib
import multiprocessing
import os
import random
import sys
from collections import deque
from pathlib import Path

import numpy as np
from lessons import play
from network import SIZE

GAMES_PER_TASK = 500
TASKS_REMEMBERED = 24
REPLAYS = 1.5  # old batches for each fresh one
RATE, RATE_TO_REFINE = 0.005, 0.0025  # at first; each falls to nothing
TRUST = 0.5  # see Tutor
TASKS_TO_SETTLE = 100  # until then, a new model knows less than the luck of one game tells


def main(output: str, games: str, start: str | None = None) -> None:
    from trainer import Trainer  # only here, so that the workers need not load PyTorch

    weights = [*map(float, Path(start).read_text().split())] if start else [0.0] * SIZE
    run = hashlib.sha256(repr(weights).encode()).hexdigest()[:8]  # a further run plays new games
    tasks, ahead = int(games) // GAMES_PER_TASK, os.cpu_count() + 1
    rng, remembered, trainer = random.Random(run), deque(maxlen=TASKS_REMEMBERED), None
    with multiprocessing.get_context("spawn").Pool() as pool:

        def order(task: int):
            settled = 1 if start else min(1, task / TASKS_TO_SETTLE)
            seeds = [f"fit {run} {task} {game}" for game in range(GAMES_PER_TASK)]
            return pool.apply_async(play, (weights, 1 - settled * (1 - TRUST), seeds))

        orders = deque(map(order, range(ahead)))
        for task in range(tasks):
            fresh = orders.popleft().get()
            remembered.append(fresh)
            trainer = trainer or Trainer(fresh, weights if start else None)
            rate = (RATE_TO_REFINE if start else RATE) * min((task + 1) / 10, 1 - task / tasks)
            errors = trainer.learn(fresh, rate)
            old = [batch for each in remembered for batch in each]
            trainer.learn(rng.choices(old, k=round(REPLAYS * len(fresh))), rate)
            weights = trainer.weights()
            if task + ahead < tasks:
                orders.append(order(task + ahead))
            Path(output).write_text("".join(f"{weight}\n" for weight in weights))
            print(
                f"{(task + 1) * GAMES_PER_TASK:,} games: errors", *np.round(errors, 7), flush=True
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
