"""Standard streams on which a lost result is an error, and a lost note is not."""

import errno
import io
import os
import sys
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer


class _Output(io.FileIO):
    def write(self, data: "ReadableBuffer") -> int:
        try:
            return super().write(data)
        except OSError as error:
            if os.name == "nt" and error.errno == errno.EINVAL:  # its word for a closed pipe
                raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from None
            raise


class _Forgiving(io.FileIO):
    def write(self, data: "ReadableBuffer") -> int:
        try:
            return super().write(data)
        except OSError:
            return memoryview(data).nbytes


def prepare_streams() -> None:
    """A stream that the caller closed is `None`. It becomes one that cannot be written."""
    output, notes = (stream or _unwritable() for stream in (sys.stdout, sys.stderr))
    if not output.isatty():  # unbuffered, Python would let a short write pass for a whole one
        sys.stdout = _buffered(_Output(output.fileno(), "w", closefd=False), output.encoding)
    if not notes.isatty():
        sys.stderr = _buffered(_Forgiving(notes.fileno(), "w", closefd=False), notes.encoding)
        sys.stderr.reconfigure(line_buffering=True)
    if sys.platform == "win32" and (output.isatty() or notes.isatty()):
        import colorama

        colorama.just_fix_windows_console()  # which heeds escape sequences only when asked to


def _unwritable() -> TextIO:
    return os.fdopen(os.open(os.devnull, os.O_RDONLY), "w", closefd=False)


def _buffered(file: io.FileIO, encoding: str) -> io.TextIOWrapper:
    return io.TextIOWrapper(io.BufferedWriter(file), encoding, errors="backslashreplace")


def drop_unwritten_output() -> None:
    """Python flushes again on its way out, and would report the same failure noisily."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
