"""The win rates of `strong` against their targets, and its cost in ms-toollib calls.

    python benchmarks/strength.py DIRECTORY [SHARE]

Games are saved in DIRECTORY, so the run can be stopped and resumed. SHARE scales their number.
"""

import json
import statistics
import subprocess
import sys
from pathlib import Path

from peer import peer_seconds
from positions import played_positions

SEED = 2026  # never used for fitting or tuning
MOST_PEER_CALLS = 8
RECORD = 0.4113

TARGETS = [
    ("expert", "classic", 1_000_000, RECORD),
    ("expert", "modern", 300_000, 0.544),
    ("intermediate", "classic", 500_000, 0.783),
    ("beginner", "classic", 1_000_000, 0.917),
    ("huge", "classic", 50_000, None),  # only reported
]


def bench(preset: str, rule: str, games: int, output: Path) -> dict:
    options = {"preset": preset, "rule": rule, "games": games, "seed": SEED, "output": output}
    command = [sys.executable, "-m", "mssolve", "bench", "--json"]
    command += [f"--{name}={value}" for name, value in options.items()]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def main(directory: str, share: str = "1") -> bool:
    Path(directory).mkdir(exist_ok=True)
    peer_ms = 1e3 * statistics.median(map(peer_seconds, list(played_positions(100))))
    print(f"the median ms-toollib call takes {peer_ms:.2f} ms", flush=True)
    met = True
    for preset, rule, games, target in TARGETS:
        output = Path(directory, f"{preset}-{rule}.jsonl")
        found = bench(preset, rule, round(games * float(share)), output)
        low, high = found["interval"]
        calls = found["cpu_ms_per_game"] / peer_ms
        print(
            f"{preset} {rule}: {found['win_rate']:.2%} ({low:.2%} to {high:.2%}), "
            f"{f'target {target:.2%}' if target else 'no target'}; "
            f"{found['games']:,} games of {found['cpu_ms_per_game']:.2f} ms "
            f"({calls:.1f} calls); signature {found['signature']}",
            flush=True,
        )
        if target == RECORD:
            met &= low > target and calls <= MOST_PEER_CALLS
        elif target:
            met &= found["win_rate"] >= target
    return met


if __name__ == "__main__":
    sys.exit(0 if main(*sys.argv[1:]) else "a target was missed")
