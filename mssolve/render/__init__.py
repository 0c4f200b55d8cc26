"""Results as text, JSON and pictures."""

from mssolve.words import percent

__all__ = ["percent"]
