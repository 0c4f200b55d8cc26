"""Players for the tests of `bench`, most of them bad on purpose."""

import itertools
import os
import random
import sys
import time
from pathlib import Path

from mssolve import COVERED, decide

_turns = itertools.count()


def heuristic(position, rule):
    return decide(position, "heuristic", rule=rule)


def stalls_once(position, rule):
    """The first process to get well into a run leaves its id in $STALLED, and hangs."""
    marker = Path(os.environ["STALLED"])
    if next(_turns) == 1000:
        try:
            marker.symlink_to(str(os.getpid()))
            time.sleep(120)
        except FileExistsError:
            pass
    return heuristic(position, rule)


def first_cell(position):
    print("thinking")
    return next(position.find(COVERED))


def any_cell(position):
    return [random.choice(list(position.find(COVERED)))]


def unseeded(position):
    return random.SystemRandom().choice(list(position.find(COVERED)))


def raises(position):
    return 1 / 0


def exits(position):
    sys.exit(0)


def crashes(position):
    os._exit(7)


def forgets(position):
    pass


def passes(position):
    return []


def repeats(position):
    return 0, 0


def strays(position):
    return -1, 0


def halves(position):
    return 0.5, 0.5


def wants_more(position, layout):
    return 0, 0
