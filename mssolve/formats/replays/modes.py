"""The numbers by which EVF and RMV name a game's mode."""

from mssolve.formats.replays.cursor import Cursor
from mssolve.rules import Rule

MODE_OF: dict[Rule | None, int] = {"classic": 0, None: 1, "modern": 4}
_RULE_OF = {mode: rule for rule, mode in MODE_OF.items()}
_RECURSIVE = range(11, 17)


def rule_of(mode: int, cursor: Cursor) -> Rule | None:
    """Mode 1 plays a known board again, so nothing protects its first click."""
    if mode in _RECURSIVE:
        raise cursor.fault("is of a recursive mode, in which the game chords by itself")
    return _RULE_OF.get(mode, "classic")
