"""Processes that end when they should, on any system."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterable
from contextlib import suppress

import psutil

_GRACE_SECONDS = 3  # to exit of its own accord
_POLL_SECONDS = 0.25
_LONGEST_LINE = 64_000_000  # every cell of the largest board fits


def serve(parent: int) -> None:
    """Leave Ctrl-C and the standard streams to `parent`, and end with it, even in mid-turn."""

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(_POLL_SECONDS)
        _kill(_family(os.getpid())[1:])
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # what a bot prints must stay out of the report
    sys.stdout = sys.stderr
    del sys.argv[1:]  # a bot's module may parse its arguments
    threading.Thread(target=watch, daemon=True).start()


class OverdueError(Exception):
    """The child took too long, and was killed."""


class EndedError(Exception):
    """The child will say no more. The message says why."""


class Child:
    """A process that answers a line with a line."""

    def __init__(self, command: str | list[str]) -> None:
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._family: list[psutil.Process] = []
        self._talking = threading.Lock()
        self._changed = threading.Condition()
        self._due: float | None = None
        self._wakes_at: float | None = None
        self._is_overdue = self._is_closed = False
        threading.Thread(target=self._watch, daemon=True).start()

    def ask(self, line: str | None, seconds: float | None) -> str:
        """What the child says next, after hearing `line`. Several lines if it says too much."""
        with self._changed:
            self._due = None if seconds is None else time.monotonic() + seconds
            if self._due and (self._wakes_at is None or self._due < self._wakes_at):
                self._changed.notify()
        with self._talking:
            said = self._exchange(line) if not self._is_closed else b""
        with self._changed:
            self._due = None
        if self._is_overdue or not said:
            error = OverdueError() if self._is_overdue else EndedError(self._fate())
            self.close()
            raise error
        # The command may be a launcher. By its first words, the real program is running.
        self._family = self._family or _family(self._process.pid)
        return said.decode("utf-8-sig", "replace").rstrip("\r\n")

    def cpu_ns(self) -> int:
        seconds = 0.0
        for process in self._family:
            with suppress(psutil.Error):
                seconds += sum(process.cpu_times()[:4])  # its ended children's too
        return round(seconds * 1e9)

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            self._changed.notify()
        self._kill()
        with self._talking, suppress(OSError), self._process:  # closes the pipes, and waits
            pass

    def _kill(self) -> None:
        alive = _family(self._process.pid) if self._process.poll() is None else []
        _kill(alive + self._family)

    def _exchange(self, line: str | None) -> bytes:
        assert self._process.stdin
        assert self._process.stdout
        if line is not None:
            with suppress(OSError):  # a child that has gone shows when it is read
                self._process.stdin.write(f"{line}\n".encode())
                self._process.stdin.flush()
        said = bytearray()
        while len(said) < _LONGEST_LINE:
            said += (more := os.read(self._process.stdout.fileno(), 1 << 16))
            if not more or b"\n" in more:
                break
        return bytes(said)

    def _watch(self) -> None:
        """No read of a pipe can time out on every system, but killing the writer ends it."""
        with self._changed:
            while not self._is_closed:
                self._wakes_at = self._due
                left = None if self._due is None else self._due - time.monotonic()
                if left is not None and left <= 0:
                    self._is_overdue = True
                    self._kill()
                    return
                self._changed.wait(left and min(left, threading.TIMEOUT_MAX))

    def _fate(self) -> str:
        try:
            code = self._process.wait(_GRACE_SECONDS)
        except subprocess.TimeoutExpired:
            return "closed its standard output"
        if code < 0:  # not 0, which on Windows is a signal's number too
            with suppress(ValueError):
                return f"was killed by {signal.Signals(-code).name}"
        return f"exited with exit code {code}"


def _family(pid: int) -> list[psutil.Process]:
    """The process, and then all that it has started."""
    try:
        process = psutil.Process(pid)
        return [process, *process.children(recursive=True)]
    except psutil.Error:
        return []


def _kill(processes: Iterable[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.Error):
            process.kill()
