"""How hard each strategy looks, and the fitted model that `strong` looks with."""

import math
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from mssolve.kernel import native
from mssolve.model.arguments import number
from mssolve.model.errors import InputError
from mssolve.model.results import STRATEGIES
from mssolve.model.rules import check_rule

EDITION = 5  # of `strong`: goes up with any change to its moves, however rare
MOST_EFFORT = 10_000.0
TIE_BREAK_WORK = 10_000_000

WEIGHTS = Path(__file__).with_name("weights.txt")


def check_settings(strategy: str, effort: float, rule: str | None = None) -> float:
    """The effort as a plain number."""
    if rule is not None:
        check_rule(rule)
    if strategy not in STRATEGIES:
        raise InputError(f"unknown strategy {strategy!r}: choose {', '.join(STRATEGIES)}")
    if not 0 < (effort := number(effort, "the effort")) <= MOST_EFFORT:
        raise InputError(f"the effort must be above 0 and at most {MOST_EFFORT:g}, not {effort}")
    return effort


@cache
def model() -> native.Model:
    return native.Model([float(weight) for weight in WEIGHTS.read_text().split()])


class Limits(NamedTuple):
    """What `strong` may do at one guess. Work is in units of about ten nanoseconds."""

    candidates: int  # that are rated
    reach: float  # how far behind the model's favourite a candidate may be
    margin: float  # how far behind the leader a rival may be, to be looked at further
    rarest: float  # the least likely line of play that is followed
    lookahead_work: int
    endgame_layouts: int  # the most for which perfect play is tried
    endgame_work: int
    coin_flips: bool = True
    runners_up: int = 0  # further clicks to solve in an endgame, for a table


def limits(effort: float) -> Limits:
    """Time grows at most in step with `effort`."""
    breadth = min(effort, 64) ** (1 / 3)
    budget = max(effort, math.sqrt(effort))  # a hurried player saves on breadth first
    return Limits(
        candidates=math.ceil(9 * breadth),
        reach=0.1 * breadth,
        margin=0.041 * math.sqrt(breadth),
        rarest=0.038 / min(effort, breadth),
        lookahead_work=int(2_000_000 * budget),
        endgame_layouts=min(int(2500 * budget), 200_000),
        endgame_work=int(1_200_000 * budget),
    )


@lru_cache(maxsize=16)
def search(effort: float, table: int = 1) -> native.Effort:
    return native.Effort(*_for_table(effort, table))


class Stages(NamedTuple):
    """The search for a table, in parts that can be tried in turn."""

    exact: native.Effort
    glance: native.Effort  # no more than play looks
    estimate: native.Effort


@lru_cache(maxsize=16)
def stages(effort: float, table: int) -> Stages:
    whole = _for_table(effort, table)
    return Stages(
        native.Effort(*whole._replace(lookahead_work=0)),
        native.Effort(*limits(min(effort, 1))._replace(endgame_layouts=0, endgame_work=0)),
        native.Effort(*whole._replace(endgame_layouts=0, endgame_work=0)),
    )


def _for_table(effort: float, table: int) -> Limits:
    """For a `table` of several clicks, even those that are far behind are rated."""
    chosen = limits(effort)
    if table == 1:
        return chosen
    most = max(chosen.candidates, table)
    return chosen._replace(candidates=most, reach=math.inf, runners_up=table - 1)
