"""Worker processes on this machine. One that dies is replaced, and its games are played again."""

import contextlib
import os
import subprocess
import sys
import threading
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from multiprocessing.connection import Connection, Pipe, wait

from mssolve.bench.play import Match, Record, play_games
from mssolve.errors import InputError, MssolveError

_ATTEMPTS = 3
_WORKER = (
    "import sys; sys.path[:] = sys.argv[2:]; "
    "from mssolve.bench.pool import work; work(int(sys.argv[1]))"
)


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Pool:
    """Up to `jobs` workers, started when they are first needed."""

    batch_seconds = 0.1

    def __init__(self, jobs: int | None = None) -> None:
        self._jobs = jobs or usable_cores()
        self._processes: dict[Connection, subprocess.Popen[bytes]] = {}

    def play(self, match: Match, batches: Iterator[Sequence[int]]) -> Iterator[list[Record]]:
        busy: dict[Connection, Sequence[int]] = {}
        deaths: Counter[int] = Counter()

        def assign(batch: Sequence[int]) -> None:
            worker = next((idle for idle in self._processes if idle not in busy), None)
            worker = worker or self._start()
            busy[worker] = batch
            with contextlib.suppress(OSError):  # a dead worker shows when it is read
                worker.send((match, batch))

        def fill() -> None:
            while len(busy) < self._jobs and (batch := next(batches, None)):
                assign(batch)

        fill()
        while busy:
            ready = wait(list(busy))
            worker = next(worker for worker in busy if worker in ready)
            batch = busy.pop(worker)
            try:
                answer = worker.recv()
            except (EOFError, OSError):
                exit_code = self._stop(worker)
                deaths[batch[0]] += 1
                if deaths[batch[0]] == _ATTEMPTS:
                    which = f"{batch[0]} to {batch[-1]}" if len(batch) > 1 else batch[0]
                    raise InputError(
                        f"game {which}: {_ATTEMPTS} workers died in a row, the last with exit "
                        f"code {exit_code}; the player crashes or runs out of memory"
                    ) from None
                assign(batch)
                continue
            if isinstance(answer, MssolveError):
                raise answer
            fill()
            yield answer

    def close(self) -> None:
        for worker in list(self._processes):
            self._stop(worker)

    def _start(self) -> Connection:
        # Not a `multiprocessing.Process`: forked, it would keep the lock on the results file, and
        # spawned, it would run the caller's script again.
        ours, theirs = Pipe()
        with theirs:
            self._processes[ours] = subprocess.Popen(
                [sys.executable, "-uc", _WORKER, str(theirs.fileno()), *sys.path],
                stdin=subprocess.DEVNULL,
                stdout=sys.__stderr__,  # what a bot prints must stay out of the report
                pass_fds=[theirs.fileno()],
                process_group=0,  # Ctrl-C is for this process alone
            )
        return ours

    def _stop(self, worker: Connection) -> int:
        process = self._processes.pop(worker)
        process.kill()
        worker.close()
        return process.wait()


def work(descriptor: int) -> None:
    """The life of a worker."""
    threading.Thread(target=_die_with, args=[os.getppid()], daemon=True).start()
    with Connection(descriptor) as parent, contextlib.suppress(EOFError, ConnectionError):
        while True:
            match, batch = parent.recv()
            try:
                parent.send(play_games(match, batch))
            except MssolveError as error:
                parent.send(error)


def _die_with(parent: int) -> None:
    """Even in the middle of a bot's endless turn."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)
