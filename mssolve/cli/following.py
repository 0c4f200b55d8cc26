"""When to look at the screen, so that answers come soon and waiting costs little."""

import time
from collections.abc import Callable, Iterator
from itertools import count

import numpy as np
from PIL.Image import Image

from mssolve.cli.screen import Pixels, Screen, as_frame
from mssolve.formats.screenshot import PixelBox
from mssolve.watching.answer import Answer
from mssolve.watching.watcher import Watcher

# In seconds.
_POLL, _SEARCH_POLL, _SURVEY = 0.04, 0.2, 1.0  # between looks at the board, for one, and around it
_SETTLING, _MOST_SETTLING = 0.01, 0.15  # an endless animation is not waited out
_ERASING = 0.2  # for the terminal to take our own board off the screen

_PIXELS_A_SECOND = 12e6  # that may be compared, so a board that fills the screen costs no more
_REST = 10  # times as long as a vain search took, before the next: a video may be playing
_STEP, _STIR = 4, 60  # every 4th pixel is compared, and a clock changes fewer than 60 of those


class Follower:
    """`wait` passes the time that it is given."""

    def __init__(self, screen: Screen, watcher: Watcher, wait: Callable[[float], None]) -> None:
        self._screen, self._watcher, self._wait = screen, watcher, wait
        self._surveyed: Pixels = np.empty(0, np.uint32)
        self._cost = 0.0  # of the last survey

    def answers(self) -> Iterator[Answer]:
        """One for each change, without end. Show each before asking for the next."""
        while True:
            yield from self._search()
            while focus := self._watcher.focus:
                yield from self._follow(focus)
            self._wait(_ERASING)
            self._screen.refresh()

    def _search(self) -> Iterator[Answer]:
        for tries in count():
            while not (answer := self._survey(self._watcher.see, _needed_stir(tries))):
                self._wait(_SEARCH_POLL)
            if self._watcher.focus:
                return  # to look again: it may be a window on its way
            yield answer
            self._wait(self._cost * min(tries, _REST))

    def _follow(self, focus: PixelBox) -> Iterator[Answer]:
        """Answer, and return once the board has changed."""
        pixels, frame = self._settled(focus)
        yield self._watcher.see(frame)
        due = time.monotonic() + _SURVEY
        while self._watcher.focus == focus:
            self._wait(max(_POLL, pixels.size / _PIXELS_A_SECOND))
            if not np.array_equal(self._screen.pixels(focus), pixels):
                return
            if time.monotonic() > due:
                due = time.monotonic() + _SURVEY
                if answer := self._survey(self._watcher.look_around, _STIR):
                    due += self._cost * _REST
                    yield answer

    def _settled(self, focus: PixelBox) -> tuple[Pixels, Image]:
        """The board's pixels and the whole frame, from a moment when the board is still."""
        end = time.monotonic() + _MOST_SETTLING
        while True:
            pixels = self._screen.pixels(focus)
            frame = as_frame(self._screen.pixels())
            time.sleep(_SETTLING)
            if np.array_equal(self._screen.pixels(focus), pixels) or time.monotonic() > end:
                return pixels, frame

    def _survey(self, look: Callable[[Image], Answer], stir: int) -> Answer | None:
        """Look at the whole screen, if that many pixels outside the focus have changed."""
        whole, before = self._screen.pixels(), self._surveyed
        sample = whole[::_STEP, ::_STEP].copy()
        if focus := self._watcher.focus:
            left, top, right, bottom = (max(int(side) // _STEP, 0) for side in focus)
            sample[top:bottom, left:right] = 0
        if sample.shape == before.shape and np.count_nonzero(sample != before) < stir:
            return None
        start = time.process_time()
        answer = look(as_frame(whole))
        self._surveyed, self._cost = sample, time.process_time() - start
        return answer


def _needed_stir(tries: int) -> int:
    return 0 if tries == 0 else 1 if tries < _REST else _STIR
