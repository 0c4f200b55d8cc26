"""The clock behind `timeout`."""

import math
import time

from mssolve.errors import BudgetError, InputError

DEFAULT_TIMEOUT = 30.0


class Deadline:
    """A moment `seconds` from now; `None` is never."""

    def __init__(self, seconds: float | None) -> None:
        if seconds is not None and not seconds > 0:
            raise InputError(f"the timeout must be a positive number of seconds, not {seconds}")
        self.seconds = math.inf if seconds is None else seconds
        self._end = time.monotonic() + self.seconds

    @property
    def remaining(self) -> float:
        return max(0.0, self._end - time.monotonic())

    @property
    def passed(self) -> bool:
        return time.monotonic() >= self._end

    def share(self, fraction: float) -> "Deadline":
        """An earlier deadline, for a step that must leave time for the next."""
        return Deadline(max(self.remaining * fraction, 1e-9))

    def check(self) -> None:
        if self.passed:
            raise BudgetError(f"no answer within {self.seconds:g} s; raise --timeout")
