"""Paper puzzles, solved and shown unique, beside a plain CP-SAT model that only solves them.

python benchmarks/paper_speed.py FOLDER    reads its paper-*.txt, and fails if CP-SAT is faster
"""

import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from ortools.sat.python import cp_model

import mssolve
from mssolve import COVERED, Position
from mssolve.model.cells import number_of

REPEATS = 5


def by_cpsat(position: Position) -> set[tuple[int, int]]:
    model, cells = cp_model.CpModel(), position.cells
    mine = {at: model.new_bool_var("") for at, value in enumerate(cells) if value == COVERED}
    for at, number in enumerate(map(number_of, cells)):
        if number is not None:
            model.add(sum(mine.get(other, 0) for other in position.grid.neighbours(at)) == number)
    if position.mines is not None:
        model.add(sum(mine.values()) == position.mines)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1  # more only cost time on a puzzle of this size
    solver.solve(model)
    return {position.grid.cell(at) for at, is_mine in mine.items() if solver.value(is_mine)}


def least_ms(work: Callable[[], object]) -> float:
    times = []
    for _ in range(REPEATS):
        began = time.process_time()
        work()
        times.append(time.process_time() - began)
    return 1000 * min(times)


def main(folder: Path) -> None:
    if not (paths := sorted(folder.glob("paper-*.txt"))):
        sys.exit(f"{folder} has no paper-*.txt")
    ours = theirs = 0.0
    print(f"{'CPU ms':20}{'mssolve':>9}{'CP-SAT':>9}{'with the steps':>16}")
    for path in paths:
        position = mssolve.read(path)
        solve = partial(mssolve.solve_paper, position)
        found = solve(steps=False)
        assert found.is_unique, path
        assert {*found.layout.mine_cells()} == by_cpsat(position), path
        own, plain = least_ms(partial(solve, steps=False)), least_ms(partial(by_cpsat, position))
        print(f"{path.name:20}{own:9.2f}{plain:9.2f}{least_ms(solve):16.1f}")
        ours, theirs = ours + own, theirs + plain
    print(f"mssolve is {theirs / ours:.1f} times as fast; the target is more than 1.")
    sys.exit(ours >= theirs)


if __name__ == "__main__":
    if len(sys.argv) != 2 or not Path(sys.argv[1]).is_dir():
        sys.exit("usage: python benchmarks/paper_speed.py FOLDER")
    main(Path(sys.argv[1]))
