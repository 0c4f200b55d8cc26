"""The whole `mssolve analyse` command on an expert board, beside `python -c "import click"`.

The targets: at most 3 times the wall time, and under 60 MB. Linux and macOS only.
"""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

import click

BOARD = Path(__file__).parent.parent / "boards" / "expert.txt"
MSSOLVE = Path(sys.executable).with_name("mssolve")
MOST_TIMES, MOST_MEGABYTES = 3, 60


def measure(command: list[str]) -> tuple[float, float]:
    """Wall seconds and peak resident megabytes of one run."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise click.ClickException(f"{' '.join(command)} exited {process.returncode}")
    return seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


@click.command(help=__doc__)
@click.option("--runs", type=click.IntRange(1), default=30, show_default=True)
def main(runs: int) -> None:
    commands = {
        "import click": [sys.executable, "-c", "import click"],
        "mssolve analyse": [str(MSSOLVE), "analyse", str(BOARD), "--strategy", "safest"],
    }
    # In turns, so that a busy moment slows both. The first turn only warms the caches.
    turns = [[measure(command) for command in commands.values()] for _ in range(runs + 1)][1:]
    figures = []
    for name, results in zip(commands, zip(*turns, strict=True), strict=True):
        seconds, megabytes = zip(*results, strict=True)
        figures.append((statistics.median(seconds), max(megabytes)))
        click.echo(
            f"{name:16} median {figures[-1][0] * 1000:4.0f} ms, peak {max(megabytes):.0f} MB"
        )
    (baseline, _), (ours, peak) = figures
    met = ours <= MOST_TIMES * baseline and peak < MOST_MEGABYTES
    click.echo(f"{ours / baseline:.2f} times as long: targets {'met' if met else 'MISSED'}")
    sys.exit(not met)


if __name__ == "__main__":
    main()
