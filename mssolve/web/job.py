"""One question of the page's, however it came."""

from collections.abc import Callable
from functools import cached_property

from mssolve.model.deadline import Deadline
from mssolve.web import limits
from mssolve.web.fields import Fields


class AbandonedError(Exception):
    """Nobody waits for the answer any more."""


class Job:
    """A question's fields and its allowance of time, which runs from now."""

    def __init__(self, body: bytes, is_abandoned: Callable[[], bool], query: str = "") -> None:
        self.body = body
        self.query = query
        self._is_abandoned = is_abandoned
        self.deadline = Deadline(limits.MAX_SECONDS, self.progress)

    @cached_property
    def fields(self) -> Fields:
        return Fields.parse(self.body)

    @property
    def seconds_left(self) -> float:
        self.deadline.check()
        self.progress(0)
        return self.deadline.remaining

    @property
    def seconds_to_finish(self) -> float:
        """For the step after an analysis, which must not be thrown away for want of time."""
        self.progress(0)
        return max(self.deadline.remaining, limits.GRACE_SECONDS)

    def progress(self, _fraction: float) -> None:
        """Given to the solver, which it stops once nobody waits for the answer."""
        if self._is_abandoned():
            raise AbandonedError
