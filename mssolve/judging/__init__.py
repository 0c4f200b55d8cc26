"""A verdict on any click, and on every click of a game."""

from mssolve.judging.games import Review, ReviewedMove, review
from mssolve.judging.totals import Totals
from mssolve.judging.verdicts import Judgement, judge

__all__ = ["Judgement", "Review", "ReviewedMove", "Totals", "judge", "review"]
