"""Keep NumPy to one thread while a picture is read.

The products are small, so more threads gain nothing. They spin as they wait, which doubles the CPU
time, and on a busy computer they make a reading several times as slow.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any


@contextmanager
def one_thread() -> Iterator[None]:
    # A browser's NumPy has no threads, and the command has chosen one already.
    if sys.platform == "emscripten" or "OPENBLAS_NUM_THREADS" in os.environ:
        yield
        return
    with _pools().limit(limits=1, user_api="blas"):
        yield


@cache
def _pools() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()
