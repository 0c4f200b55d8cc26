"""How long an explanation takes on expert positions, beside the time to start the command."""

import random
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from importlib import import_module

import click
from positions import played_positions

from mssolve import COVERED, FLAG, Position, analyse, explain

SAFE_CELLS_PER_TURN = 3


def positions(games: int) -> Iterator[Position]:
    """Every turn of some games, without flags and with every proved mine flagged."""
    for position in played_positions(games):
        yield position
        for mine in analyse(position).certain_mines:
            position = position.with_cell(mine, FLAG)
        yield position


def questions(position: Position, rng: random.Random) -> list[tuple[int, int] | None]:
    """The easiest deduction, some safe cells, a mine and an undecided cell."""
    analysis = analyse(position)
    undecided = set(position.find(COVERED)) - analysis.safe - analysis.certain_mines
    quotas = (analysis.safe, SAFE_CELLS_PER_TURN), (analysis.certain_mines, 1), (undecided, 1)
    return [
        None,
        *(c for cells, k in quotas for c in rng.sample(sorted(cells), min(k, len(cells)))),
    ]


def start_up_ms() -> float:
    """The fastest of several starts that do nothing but print the command's help."""
    times = []
    for _ in range(15):
        began = time.perf_counter()
        command = [sys.executable, "-m", "mssolve", "explain", "--help"]
        subprocess.run(command, check=True, capture_output=True)
        times.append(time.perf_counter() - began)
    return 1000 * min(times)


@click.command(help=__doc__)
@click.option("--games", default=100, show_default=True)
def main(games: int) -> None:
    rng, times, smallest = random.Random(0), defaultdict(list), defaultdict(int)
    import_module("pysat.solvers")  # a cost of the process, not of any one explanation
    for position in positions(games):
        for cell in questions(position, rng):
            began = time.process_time()
            answer = explain(position, cell)
            kind = "by the total" if answer.uses_total else "by numbers"
            kind = "undecided" if answer.verdict == "undecided" else kind
            times[kind].append(1000 * (time.process_time() - began))
            smallest[kind] += answer.minimality == "smallest"
    start_up = start_up_ms()
    print(f"Starting the command: {start_up:.0f} ms. An explanation, in ms of CPU time:")
    print(f"{'':14}{'count':>7}{'smallest':>10}{'median':>8}{'99%':>8}{'worst':>8}{'slower':>8}")
    for kind, each in sorted(times.items()):
        each.sort()
        figures = statistics.median(each), each[len(each) * 99 // 100], each[-1]
        slower = sum(ms > start_up for ms in each)
        row = "".join(f"{ms:8.1f}" for ms in figures)
        print(f"{kind:14}{len(each):7}{smallest[kind]:10}{row}{slower:8}")


if __name__ == "__main__":
    main()
