"""Ctrl-C reaches every process on a terminal, even a worker that is only half started."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing import resource_tracker
from typing import Any


@contextmanager
def holding_ctrl_c() -> Iterator[None]:
    """A process that is started inside is born deaf to it. This one hears it afterwards."""
    if threading.current_thread() is not threading.main_thread():
        with _starting_deaf():
            yield
        return
    presses: list[int] = []
    handler = signal.signal(signal.SIGINT, lambda number, frame: presses.append(number))
    try:
        with _starting_deaf():
            yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if presses:
            signal.raise_signal(signal.SIGINT)


@contextmanager
def _starting_deaf() -> Iterator[None]:
    if sys.platform == "win32":
        import _winapi

        # A process group of its own does it, but loky takes no flags for the processes it creates.
        create: Any = _winapi.CreateProcess

        def create_apart(*arguments: Any) -> Any:
            before, flags, after = arguments[:5], arguments[5], arguments[6:]
            return create(*before, flags | _winapi.CREATE_NEW_PROCESS_GROUP, *after)

        _winapi.CreateProcess = create_apart
        try:
            yield
        finally:
            _winapi.CreateProcess = create
    else:
        resource_tracker.ensure_running()  # which lifts the block if it starts later
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)
