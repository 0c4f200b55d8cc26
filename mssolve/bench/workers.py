"""What the pool and the cluster have in common."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from queue import Empty, SimpleQueue
from typing import Any, Protocol, TypeAlias

from mssolve.bench.series import Round, Series

Batch: TypeAlias = Sequence[int]  # the numbers of some games

BATCHES_PER_WORKER = 2  # one to play and one at hand
_POLL_SECONDS = 0.25  # on Windows, Ctrl-C does not end a wait


class Workers(Protocol):
    batch_seconds: float  # long enough to hide the cost of handing a batch over

    def play(self, series: Series, batches: Iterator[Batch]) -> Iterator[list[Round]]:
        """The rounds of every batch, in any order. Takes a batch only when there is room."""

    def close(self) -> None: ...


def share_out(
    batches: Iterator[Batch], submit: Callable[[Batch], Any], room: Callable[[], int]
) -> Iterator[list[Round]]:
    """Keep up to `room()` batches under way. `submit` returns a future, of Python's or Dask's."""
    finished: SimpleQueue[Any] = SimpleQueue()
    pending: set[Any] = set()  # Dask cancels a future that nobody holds
    while True:
        for batch in islice(batches, max(room() - len(pending), 0)):
            pending.add(future := submit(batch))
            future.add_done_callback(finished.put)
        if not pending:
            return
        try:
            future = finished.get(timeout=_POLL_SECONDS)
        except Empty:
            continue
        pending.remove(future)
        yield future.result()
