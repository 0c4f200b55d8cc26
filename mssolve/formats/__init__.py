"""Read and write boards in the dialects that people have."""

from mssolve.formats.reading import MAX_BYTES, READ_FORMATS, Reading, parse, read
from mssolve.formats.writing import WRITE_FORMATS, leetcode_rows, losses, write

__all__ = [
    "MAX_BYTES",
    "READ_FORMATS",
    "WRITE_FORMATS",
    "Reading",
    "leetcode_rows",
    "losses",
    "parse",
    "read",
    "write",
]
