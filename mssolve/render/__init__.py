"""Results as text, JSON and pictures."""

from mssolve.logic.words import percent

__all__ = ["percent"]
