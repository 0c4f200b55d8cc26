"""Clears every Tametsi and Hexcells level in a folder. Fails if a target is missed.

python benchmarks/level_speed.py FOLDER
"""

import statistics
import sys
import time
from pathlib import Path

import mssolve

MEDIAN_MS, WORST_MS = 50, 2000


def main(folder: Path) -> None:
    if not (paths := sorted([*folder.glob("*.puz"), *folder.glob("*.hexcells")])):
        sys.exit(f"{folder} has no .puz or .hexcells file")
    times, stuck = [], 0
    print(f"{'level':28}{'moves':>6}{'guesses':>9}  {'hardest':8}{'CPU ms':>8}")
    for path in paths:
        level = mssolve.read_game(path)
        began = time.process_time()
        found = mssolve.solve(level.layout, level.position)
        times.append(1000 * (time.process_time() - began))
        stuck += not found.no_guess or mssolve.Game.replay(found.recording).state != "won"
        counts = f"{len(found.recording.moves):6}{len(found.guesses):9}"
        print(f"{path.name:28}{counts}  {found.hardest:8}{times[-1]:8.1f}")
    median, worst = statistics.median(times), max(times)
    print(f"Logic alone clears {len(times) - stuck} of {len(times)}.")
    print(f"Median {median:.1f} ms, worst {worst:.0f}; the targets are {MEDIAN_MS} and {WORST_MS}.")
    sys.exit(bool(stuck) or median > MEDIAN_MS or worst > WORST_MS)


if __name__ == "__main__":
    if len(sys.argv) != 2 or not Path(sys.argv[1]).is_dir():
        sys.exit("usage: python benchmarks/level_speed.py FOLDER")
    main(Path(sys.argv[1]))
