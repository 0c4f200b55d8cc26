"""A Minesweeper solver: exact mine probabilities, proved cells, the best click, and why."""

from pkgutil import extend_path

# Lets a checkout find the kernel that `pip install .` built.
__path__ = extend_path(__path__, __name__)

from mssolve.board import COVERED, FLAG, Layout, Position
from mssolve.errors import BudgetError, ContradictionError, InputError, MssolveError
from mssolve.game import Game
from mssolve.results import Advice, Analysis, Candidate, Decision, Outcomes
from mssolve.rules import deal
from mssolve.solver import advise, analyse, decide, outcomes

__all__ = [
    "COVERED",
    "FLAG",
    "Advice",
    "Analysis",
    "BudgetError",
    "Candidate",
    "ContradictionError",
    "Decision",
    "Game",
    "InputError",
    "Layout",
    "MssolveError",
    "Outcomes",
    "Position",
    "advise",
    "analyse",
    "deal",
    "decide",
    "outcomes",
]
