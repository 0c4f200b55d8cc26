"""What effort and each part of `strong` are worth on classic expert, on the same layouts.

    python benchmarks/strength_parts.py [GAMES]

It also draws `docs/strength.svg`.
"""

import multiprocessing
import sys
from functools import partial
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from strength import SEED

from mssolve.bench.play import play_games
from mssolve.bench.series import Series
from mssolve.rules import PRESETS

CHART = Path(__file__).parents[1] / "docs" / "strength.svg"
EFFORTS = ["strong@0.1", "strong", "strong@4"]
PARTS = ["no_fitted_value", "no_second_click", "no_exact_search", "no_coin_flips"]
PLAYERS = [*EFFORTS, "safest", *(f"reduced:{part}" for part in PARTS)]


def measure(games: int) -> dict[str, tuple[float, float, float]]:
    """For each player: its ms a game, and its gain on `strong` in points with the 95% margin."""
    series = Series(PRESETS["expert"], "classic", SEED, tuple(PLAYERS))
    batches = [range(first, min(first + 200, games)) for first in range(0, games, 200)]
    with multiprocessing.Pool() as pool:
        records = [r for batch in pool.map(partial(play_games, series), batches, 1) for r in batch]
    won = np.array([[100 * result.won for result in record.results] for record in records])
    cpu = np.array([[result.cpu_us / 1e3 for result in record.results] for record in records])
    gains = won - won[:, [PLAYERS.index("strong")]]
    figures = zip(cpu.mean(0), gains.mean(0), 1.96 * gains.std(0) / games**0.5, strict=True)
    return dict(zip(PLAYERS, figures, strict=True))


def draw(figures: dict[str, tuple[float, float, float]], games: int) -> None:
    plt.rcParams["svg.fonttype"] = "none"
    figure, (by_time, by_part) = plt.subplots(1, 2, figsize=(10, 3.8), layout="constrained")
    figure.suptitle(f"Classic expert: the same {games:,} layouts, with 95% intervals")
    gain_label = "win rate less that of strong (points)"

    by_time.errorbar(*zip(*(figures[name] for name in EFFORTS), strict=True), fmt="o-", capsize=3)
    by_time.errorbar(*figures["safest"], fmt="o", color="tab:gray", capsize=3)
    for name in [*EFFORTS, "safest"]:
        label = name.replace("strong@", "effort ")
        by_time.annotate(label, figures[name][:2], (6, -18), textcoords="offset points")
    by_time.set_xscale("log", base=2)
    by_time.xaxis.set_major_formatter("{x:g}")
    by_time.margins(0.3, 0.1)
    by_time.set(xlabel="CPU time a game (ms)", ylabel=gain_label)

    _, gains, margins = zip(*(figures[f"reduced:{part}"] for part in PARTS), strict=True)
    labels = [part.replace("_", " ") for part in PARTS]
    by_part.errorbar(gains, labels, xerr=margins, fmt="o", capsize=3)
    by_part.axvline(0, color="black", linewidth=0.8)
    by_part.margins(y=0.15)
    by_part.invert_yaxis()
    by_part.set(xlabel=gain_label)

    for axes in (by_time, by_part):
        axes.grid(alpha=0.3)
    figure.savefig(CHART, metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 50_000
    found = measure(count)
    for player, (time, points, spread) in found.items():
        print(f"{player:26} {time:6.2f} ms a game, {points:+.2f} ± {spread:.2f} points")
    draw(found, count)
