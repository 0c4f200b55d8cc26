"""Reading text. Targets: time that grows linearly, and refusals within 2 s and 300 MB."""

import random
import sys
import time
import tracemalloc
from contextlib import suppress

import mssolve
from mssolve.formats import WRITE_FORMATS

SECONDS, MEGABYTES = 2, 300
MOST_GROWTH = 8  # in time, for four times the input

# What stands before, a piece to repeat, and what stands after.
REPEATED = [
    ("mines: 1", "\n", "[[1,10]]"),
    ("mines: 1", "\n", "1."),
    ("[[1,10]", " ", "]"),
    ("1.", " ", "\n1."),
    ("", "1 2 1 ", "mines"),
    ("", "mines ", "\n1."),
    ("", "[", ""),
    ("", '["', ""),
    ("", "|", ""),
    ("", "||:", ""),
    ("", "- ", "+"),
    ("", "#1", ""),
    ("", "9", "x"),
    ("", "`", "\n1."),
    ("", "1.\n", ""),
    ("", "1.\n\n", ""),
    ("", "1.\n..\n\n", ""),
    ("", "1 1\n*\n", ""),
]
PAST_THE_LIMIT = [
    ("", "| 1 | . |\n", ""),
    ("", "+-+-+\n|1|.|\n", ""),
    ("💣 a title\n", "| 1 | . | 1 | . |\n", ""),
    ("", "> 1.\n", ""),
    ("", "1,.,", ""),
    ("", "1.", ""),
    ("[", '["E","M"],', "]"),
    ("[", '"1.",', "]"),
    ("[[", "10,10,", "]]"),
    ("", "||:one:||||:one:||\n", ""),
    ("", ":one::one:", ""),
    ("", "🟦🟦\n", ""),
    ("", "1 2\n*.\n", ""),
    ("Field #1:\n", "*1\n", ""),
]


def seconds_to_read(data: bytes) -> float:
    start = time.process_time()
    with suppress(mssolve.InputError):
        mssolve.parse(data)
    return time.process_time() - start


def large_boards() -> None:
    rng, side = random.Random(1), 1000
    game = mssolve.Game(mssolve.Layout(side, side, [rng.random() < 0.15 for _ in range(side**2)]))
    for _ in range(20_000):
        cell = rng.randrange(side), rng.randrange(side)
        (game.flag if game.layout.is_mine(cell) else game.open)(cell)
    for format in (name for name in WRITE_FORMATS if name != "mbf"):
        print(f"{seconds_to_read(mssolve.write(game, format)):6.2f} s  1000x1000 as {format}")


def is_linear(before: str, piece: str, after: str) -> bool:
    short, long = (seconds_to_read(f"{before}{piece * n}{after}".encode()) for n in (5000, 20_000))
    print(f"{short:6.2f} s, then {long:.2f} s for four times as many of {piece!r}")
    return long < MOST_GROWTH * short + 0.05


def is_refused_at_once(before: str, piece: str, after: str) -> bool:
    data = f"{before}{piece * 2_000_001}{after}".encode()
    seconds = seconds_to_read(data)
    tracemalloc.start()
    try:
        mssolve.parse(data)
    except mssolve.InputError as error:
        is_refused = "past the limit" in error.cause
    else:
        is_refused = False
    megabytes = (tracemalloc.get_traced_memory()[1] + len(data)) / 1e6
    tracemalloc.stop()
    print(f"{seconds:6.2f} s and {megabytes:3.0f} MB for 2,000,001 of {piece!r}")
    return is_refused and seconds < SECONDS and megabytes < MEGABYTES


def main() -> bool:
    large_boards()
    met = [is_linear(*parts) for parts in REPEATED]
    return all(met + [is_refused_at_once(*parts) for parts in PAST_THE_LIMIT])


if __name__ == "__main__":
    sys.exit(0 if main() else "a target was missed")
