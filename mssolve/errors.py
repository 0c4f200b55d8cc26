"""Everything that mssolve raises on purpose."""

from collections.abc import Iterable


class MssolveError(Exception):
    """A failure whose message is written for the user."""


class InputError(MssolveError, ValueError):
    """The input is unreadable, ambiguous or past a limit."""


class ContradictionError(MssolveError, ValueError):
    """No layout fits the position. `cells` are the numbers and flags that conflict."""

    def __init__(self, message: str, cells: Iterable[tuple[int, int]] = ()) -> None:
        super().__init__(message)
        self.cells = tuple(cells)


class BudgetError(MssolveError):
    """The time or work allowed ran out before there was an answer."""
