"""ms-toollib, the peer that the speed targets are measured against."""

import multiprocessing
import time

import ms_toollib

from mssolve import COVERED, Position

_PEER_COVERED = 10


def peer_seconds(position: Position) -> float:
    """The CPU time of one `cal_probability_onboard` call."""
    values = [_PEER_COVERED if value >= COVERED else value for value in position.cells]
    rows = [values[at : at + position.cols] for at in range(0, len(values), position.cols)]
    start = time.process_time()
    ms_toollib.cal_probability_onboard(rows, position.mines)
    return time.process_time() - start


def peer_seconds_within(position: Position, limit: float) -> float:
    """The same in a child process, since it can hang or abort. Either counts as `limit`."""
    with multiprocessing.Pool(1) as pool:
        try:
            return pool.apply_async(peer_seconds, [position]).get(limit)
        except multiprocessing.TimeoutError:
            return limit
