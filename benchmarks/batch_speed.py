"""`analyse_batch` on expert positions. The targets:

- on one core, quicker than a loop of `analyse` over ready positions;
- on two, at least 1.7 times as quick as on one, which needs a quiet machine;
- at a million positions, under 50 MB beside the input and the output. Linux and macOS only.
"""

import random
import resource
import sys
import time
from collections.abc import Callable
from functools import partial

import numpy as np
from peer import peer_seconds
from positions import played_positions

import mssolve

TWO_CORES, MOST_MEGABYTES = 1.7, 50
REPEATS = 20  # of each position, in a shuffled batch


def least_seconds(tasks: list[Callable[[], object]]) -> list[float]:
    """The best wall time of each. They take turns, so that a busy moment slows them all."""

    def seconds(task: Callable[[], object]) -> float:
        start = time.perf_counter()
        task()
        return time.perf_counter() - start

    return np.min([[seconds(task) for task in tasks] for _ in range(7)], axis=0).tolist()


def peak_megabytes() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def working_megabytes(boards: np.ndarray) -> float:
    million = np.resize(boards, (1_000_000, *boards.shape[1:]))
    before = peak_megabytes()
    output = mssolve.analyse_batch(million, 99, dtype=np.float32)
    return peak_megabytes() - before - output.nbytes / 1e6


def main() -> bool:
    distinct = list(played_positions(100))
    positions = random.Random(0).sample(distinct * REPEATS, len(distinct) * REPEATS)
    boards = np.array(positions)
    working = working_megabytes(boards)

    def loop() -> None:
        for position in positions:
            mssolve.analyse(position)

    tasks = {
        "a loop of analyse": loop,
        "analyse_batch, one core": partial(mssolve.analyse_batch, boards, 99, jobs=1),
        "analyse_batch, two cores": partial(mssolve.analyse_batch, boards, 99, jobs=2),
    }
    looped, one, two = times = least_seconds(list(tasks.values()))
    peer = sum(map(peer_seconds, distinct)) * REPEATS
    print(
        f"{len(positions):,} positions; ms-toollib takes {peer / len(positions) * 1e6:.0f} µs each"
    )
    for name, seconds in zip(tasks, times, strict=True):
        print(f"{name:25} {seconds / len(positions) * 1e6:5.1f} µs, {peer / seconds:3.0f}x")
    print(f"two cores: {one / two:.2f} times one; working memory at a million: {working:.0f} MB")
    return one < looped and one >= TWO_CORES * two and working < MOST_MEGABYTES


if __name__ == "__main__":
    sys.exit(0 if main() else "a target was missed")
