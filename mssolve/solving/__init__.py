"""Clearing a known layout: fairly, seeing only positions, or in the fewest clicks."""

from mssolve.solving.clicks import FewestClicks, fewest_clicks
from mssolve.solving.playing import Guess, Solution, solve

__all__ = ["FewestClicks", "Guess", "Solution", "fewest_clicks", "solve"]
