"""How hard each strategy looks, and the fitted model that `strong` looks with."""

import math
from functools import cache, lru_cache
from pathlib import Path

from mssolve import _kernel
from mssolve.errors import InputError
from mssolve.results import STRATEGIES

MOST_EFFORT = 10_000.0
TIE_BREAK_WORK = 10_000_000

WEIGHTS = Path(__file__).with_name("weights.txt")


def check_settings(strategy: str, effort: float) -> None:
    if strategy not in STRATEGIES:
        raise InputError(f"unknown strategy {strategy!r}: choose {', '.join(STRATEGIES)}")
    if not 0 < effort <= MOST_EFFORT:
        raise InputError(f"the effort must be above 0 and at most {MOST_EFFORT:g}, not {effort}")


@cache
def model() -> _kernel.Model:
    return _kernel.Model([float(weight) for weight in WEIGHTS.read_text().split()])


def limits(effort: float) -> dict[str, float]:
    """The kernel's limits. Time grows roughly in step with `effort`."""
    breadth = min(effort, 64) ** (1 / 3)
    return {
        "candidates": math.ceil(5 * breadth),
        "finalists": round(2 * breadth),
        "replies": math.ceil(2 * breadth),
        "margin": 0.01 * breadth,
        "lookahead_work": int(2_000_000 * effort),
        "endgame_layouts": min(int(1000 * effort), 200_000),
        "endgame_work": int(500_000 * effort),
    }


@lru_cache(maxsize=16)
def search(effort: float, runners_up: int = 0) -> _kernel.Effort:
    return _kernel.Effort(**limits(effort), coin_flips=True, runners_up=runners_up)  # type: ignore[arg-type]
