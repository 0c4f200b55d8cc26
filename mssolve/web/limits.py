"""How much one request may ask of the server."""

from mssolve.errors import InputError

MAX_BODY_BYTES = 1_000_000
MAX_API_CELLS = 250_000
MAX_PAGE_CELLS = 10_000
MAX_SECONDS = 10.0
GRACE_SECONDS = 0.5  # to choose a click, after an estimate has used up the time
MAX_WORKERS = 8
MAX_GAMES = 64


def check_cells(rows: int, cols: int, limit: int) -> None:
    if rows * cols > limit:
        raise InputError(
            f"a {rows}x{cols} board is past the limit of {limit:,} cells here; "
            "the command line takes larger ones"
        )
