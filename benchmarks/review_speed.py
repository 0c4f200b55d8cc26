"""Reading and reviewing expert replays, beside ms-toollib's parse and `pluck`.

    python benchmarks/review_speed.py [REPLAY...]

With no files, it writes some games of its own. They all start in a corner, so that later ones gain
from the first guesses that are remembered. Each side has the best of five runs. Targets: the
median replay takes a tenth of the peer's time, and the whole command under 2 s on each.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from pathlib import Path

import ms_toollib

import mssolve
from mssolve.formats import read_file
from mssolve.formats.replays import write_replay
from mssolve.solver import comparison

GAMES = 20
RUNS = 5
COMMAND_SECONDS = 2
TIMES_AS_FAST = 10


def won_games(folder: Path) -> Iterator[Path]:
    """Played a click at a time, as a person would."""
    written = 0
    for seed in range(100 * GAMES):
        game = mssolve.Game(mssolve.deal(16, 30, 99, (0, 0), seed=f"review {seed}"))
        moves: list[mssolve.Move] = []
        while not game.over:
            cell = mssolve.decide(game.position, rule="classic").cells[0]
            moves.append(mssolve.Move("open", cell, len(moves) / 4))
            game.play(moves[-1])
        if game.state == "won":
            path = folder / f"{seed}.evf"
            path.write_bytes(write_replay(mssolve.Recording(game.layout, moves)))
            yield path
            if (written := written + 1) == GAMES:
                return


def our_seconds(path: Path) -> float:
    start = time.process_time()
    mssolve.review(read_file(path).recording)
    return time.process_time() - start


def our_round(paths: list[Path]) -> list[float]:
    comparison.STARTS.clear()  # or a round would gain from the one before
    return [our_seconds(path) for path in paths]


def peer_seconds(path: Path) -> float:
    start = time.process_time()
    video = getattr(ms_toollib, f"{path.suffix[1:].capitalize()}Video")(str(path))
    video.parse()
    video.analyse()
    video.analyse_for_features(["pluck"])
    return time.process_time() - start


def command_seconds(path: Path) -> float:
    start = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", "mssolve", "review", path], capture_output=True, check=True
    )
    return time.perf_counter() - start


def measure(paths: list[Path]) -> bool:
    peer = {}
    for path in paths:
        try:
            with ProcessPoolExecutor(1) as pool:
                peer[path] = min(pool.map(peer_seconds, [path] * RUNS))
        except BrokenExecutor:
            print(f"left out, since it aborts the peer: {path.name}")
    paths, theirs = [*peer], [*peer.values()]
    ours = [*map(min, *(our_round(paths) for _ in range(RUNS)))]
    commands = [command_seconds(path) for path in paths]
    for name, pick in (("median", statistics.median), ("worst", max)):
        print(
            f"{name:>6}: mssolve {pick(ours):.3f} s, ms-toollib {pick(theirs):.3f} s, "
            f"the whole command {pick(commands):.2f} s"
        )
    ratio = statistics.median(theirs) / statistics.median(ours)
    print(f"{ratio:.1f} times as fast, over {len(paths)} replays")
    return ratio >= TIMES_AS_FAST and max(commands) < COMMAND_SECONDS


def main(files: list[str]) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        return measure([*map(Path, files)] or [*won_games(Path(folder))])


if __name__ == "__main__":
    sys.exit(0 if main(sys.argv[1:]) else "a target was missed")
