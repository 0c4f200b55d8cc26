"""The workers of a Dask cluster. Its scheduler hands a dead worker's games to the others."""

import logging
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from itertools import islice
from queue import Empty, SimpleQueue
from typing import Any

from mssolve.bench.play import Match, Record, play_games
from mssolve.errors import InputError, MssolveError

_CONNECT_SECONDS = 10
_POLL_SECONDS = 1.0
_BATCHES_PER_THREAD = 2  # one to play and one at hand


class Cluster:
    batch_seconds = 1.0

    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise InputError(
                "a cluster needs Dask: install mssolve with its extra, mssolve[cluster]"
            ) from None
        self._address = address
        # Every failure is raised too, and Dask would log it with a traceback.
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
        try:
            _, port = distributed.comm.addressing.get_address_host_port(address)
        except (ValueError, NotImplementedError):
            port = 0
        if not 0 < port < 2**16:
            raise InputError(f"a scheduler's address is like tcp://HOST:8786, not {address!r}")
        try:
            self._client: Any = distributed.Client(  # type: ignore[no-untyped-call]
                address, timeout=_CONNECT_SECONDS, set_as_default=False
            )
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            raise InputError(f"no Dask scheduler answers at {address}: {error}") from error

    def threads(self) -> int:
        return sum(self._client.nthreads().values())

    def play(self, match: Match, batches: Iterator[Sequence[int]]) -> Iterator[list[Record]]:
        try:
            yield from self._play(match, batches)
        except MssolveError:
            raise
        except (CancelledError, OSError) as error:
            raise InputError(f"lost the Dask scheduler at {self._address}") from error
        except Exception as error:
            raise InputError(
                f"the cluster could not play the games ({type(error).__name__}: {error}); its "
                "scheduler and workers need the same mssolve, and its workers the player's module"
            ) from error

    def close(self) -> None:
        self._client.close(timeout=_POLL_SECONDS)

    def _play(self, match: Match, batches: Iterator[Sequence[int]]) -> Iterator[list[Record]]:
        finished: SimpleQueue[Any] = SimpleQueue()
        pending: set[Any] = set()  # Dask cancels a future that nobody holds
        room, counted_at = 0, -_POLL_SECONDS
        while True:
            if time.monotonic() - counted_at >= _POLL_SECONDS:  # workers come and go
                room, counted_at = _BATCHES_PER_THREAD * max(self.threads(), 1), time.monotonic()
            for batch in islice(batches, max(room - len(pending), 0)):
                future = self._client.submit(play_games, match, batch, pure=False)
                future.add_done_callback(finished.put)
                pending.add(future)
            if not pending:
                return
            try:
                future = finished.get(timeout=_POLL_SECONDS)
            except Empty:
                continue
            pending.remove(future)
            yield future.result()
