"""`mssolve.analyse` beside ms-toollib on every turn of 100 expert games. Target: 20x faster."""

import statistics
import sys
import time

from peer import peer_seconds
from positions import played_positions

import mssolve

TARGET = 20


def our_seconds(position: mssolve.Position) -> float:
    start = time.perf_counter()  # reading the CPU clock would cost a tenth of the call
    mssolve.analyse(position)
    return time.perf_counter() - start


def main() -> bool:
    positions = list(played_positions(100))
    ours = [our_seconds(position) for position in positions]
    theirs = [peer_seconds(position) for position in positions]
    print(f"{len(positions)} positions, each analysed once")
    for name, measure in (("median", statistics.median), ("mean", statistics.mean), ("worst", max)):
        print(
            f"{name:>6}: mssolve {measure(ours) * 1e6:7.1f} µs, "
            f"ms-toollib {measure(theirs) * 1e6:8.1f} µs, {measure(theirs) / measure(ours):.0f}x"
        )
    return statistics.median(theirs) >= TARGET * statistics.median(ours)


if __name__ == "__main__":
    sys.exit(0 if main() else "the target was missed")
