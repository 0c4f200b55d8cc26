"""No-guess generation beside ms-toollib's `laymine_solvable`. Fails if the target is missed."""

import multiprocessing
import statistics
import sys
import time

import ms_toollib

from mssolve import generate

EXPERT = (16, 30, 99)
START = (7, 14)
BOARDS = 1000
ROUND = 50  # the two take turns, so that both meet the same load
DENSE_BOARDS = 20
TARGET = 3


def our_seconds(size: tuple[int, int, int], seed: int) -> float:
    began = time.process_time()
    generate(*size, rule="modern", start=START, seed=seed, no_guess=True)
    return time.process_time() - began


def peer_seconds(size: tuple[int, int, int]) -> float:
    began = time.process_time()
    _, solvable = ms_toollib.laymine_solvable(*size, *START)
    assert solvable
    return time.process_time() - began


def report(name: str, seconds: list[float]) -> None:
    figures = (statistics.mean(seconds), statistics.median(seconds), max(seconds))
    print(f"{name:24}{len(seconds):7}", *(f"{1000 * figure:8.1f}" for figure in figures))


def main() -> None:
    ours, theirs = [], []
    with multiprocessing.Pool(1) as child:  # the peer can abort its interpreter
        for first in range(0, BOARDS, ROUND):
            ours += [our_seconds(EXPERT, seed) for seed in range(first, first + ROUND)]
            theirs += child.map_async(peer_seconds, [EXPERT] * ROUND).get(timeout=120)
    print(f"{'CPU ms a board':24}{'boards':>7} {'mean':>8} {'median':>8} {'worst':>8}")
    report("16x30/99, ms-toollib", theirs)
    report("16x30/99", ours)
    for mines in (130, 170):
        seconds = [our_seconds((16, 30, mines), seed) for seed in range(DENSE_BOARDS)]
        report(f"16x30/{mines}", seconds)
    ratio = sum(theirs) / sum(ours)
    print(f"On expert, mssolve is {ratio:.1f} times as fast; the target is {TARGET}.")
    sys.exit(ratio < TARGET)


if __name__ == "__main__":
    main()
