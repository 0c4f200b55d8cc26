"""Where a picture's edges repeat in both directions, and the lattice that they lie on.

A skin has straight edges between its cells, however faint, or else signs in rows and columns. So
nothing here knows a skin.
"""

import math
from collections.abc import Callable, Iterator
from functools import reduce
from itertools import repeat
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mssolve.formats.pictures.lattice import Lattice
from mssolve.formats.pictures.likeness import leading
from mssolve.formats.pictures.network import Floats, median
from mssolve.kernel import native

# The picture is halved again and again, and each copy is searched for the same few pitches.
_PITCHES = np.arange(8, 35)
_USUAL = _PITCHES >= 10  # the rest are the widths of a terminal's characters
_SQUARE = _USUAL & (_PITCHES < 25)
_MOST_PIXELS = 9_000_000  # in a copy. A larger screen has larger cells
_WINDOW, _STEP = 96, 32
_STRIP = native.EDGE_STRIP
_LEAST_REPEAT, _PLAIN_REPEAT = 0.08, 0.3
_NARROW = 0.7  # of its height, is a cell that holds a single character
_HARMONICS = 4

Strengths = NDArray[np.uint8]
Fit = Callable[[Lattice, float], Lattice]  # given the slack in its pitch


class Edges:
    """The strength of the edges in a picture that is `scale` times smaller than the real one."""

    def __init__(self, image: Image.Image, scale: int) -> None:
        self.image, self.scale = image, scale
        self._upright, self._level = (
            np.empty((math.ceil(breadth / _STRIP), length), np.uint8)
            for length, breadth in (image.size, image.size[::-1])
        )
        native.edge_strengths(np.asarray(image), self._upright, self._level)
        across, down = _repeats(self._upright), _repeats(self._level).transpose(1, 0, 2)
        rows, cols = np.minimum(across.shape, down.shape)[:2]
        self._repeats = across[:rows, :cols], down[:rows, :cols]

    def seeds(self) -> Iterator["Seed"]:
        across, down = self._repeats
        square, wide, high = _scores(np.minimum(across, down)), _scores(across), _scores(down)
        middle = [min(_WINDOW, edges.shape[1]) / 2 for edges in (self._upright, self._level)]
        for scores, (narrowest, widest) in (
            ((square * _SQUARE, square * _SQUARE), (0, 2)),
            ((wide * _USUAL, high * _USUAL), (_NARROW, 2.3)),
            ((wide * (_PITCHES < 16), high * (_PITCHES >= 16)), (0.39, _NARROW)),
        ):
            widths, heights = (_PITCHES[each.argmax(axis=-1)] for each in scores)
            best = np.minimum(*(each.max(axis=-1) for each in scores))
            best *= (widths > narrowest * heights) & (widths < widest * heights)
            best *= (widths != heights) | (narrowest == 0)
            at = np.nonzero(best > _LEAST_REPEAT)
            places = middle[0] + at[1] * _STEP, middle[1] + at[0] * _STEP, widths[at], heights[at]
            columns = best[at].tolist(), *np.multiply(places, self.scale).tolist()
            yield from map(Seed._make, zip(*columns, repeat(self)))

    def spanned(self, patch: Lattice) -> Lattice:
        """The `patch`, carried on for as far as its lines plainly go on in step."""
        width, height = (round(pitch / self.scale) for pitch in (patch.width, patch.height))
        if max(width, height) > _PITCHES[-1]:
            return patch
        across, down = self._repeats
        is_plain = np.minimum(across[..., width], down[..., height]) > _PLAIN_REPEAT
        x, y = (max(0, round((at / self.scale - _WINDOW / 2) / _STEP)) for at in patch.middle)
        x, y = min(x, is_plain.shape[1] - 1), min(y, len(is_plain) - 1)
        whole = patch
        for side, run in enumerate(
            (is_plain[y::-1, x], is_plain[y, x:], is_plain[y:, x], is_plain[y, x::-1])
        ):
            # The last window may lie half off the board.
            pixels = (leading(run) - 2) * _STEP
            whole = whole.pushed(side, max(0, pixels // (height, width)[side % 2] - 1))
        if whole == patch:
            return patch
        whole = self.fitted(whole, 0.02)
        # Another board may lie close by, with lines of its own.
        corners = np.linspace((0, 0), (whole.rows - 3, whole.cols - 3), 4).round().tolist()
        parts = (self.fitted(whole.part(row, col, 3, 3), 0) for row, col in corners)
        return whole if all(map(whole.is_in_step, (patch, *parts))) else patch

    def fitted(self, lattice: Lattice, slack: float) -> Lattice:
        """The lattice moved onto the edges, with a pitch that differs by at most `slack`."""
        left, top, right, bottom = (side / self.scale for side in lattice.box)
        x, width = _fit(self._upright, (left, right), (top, bottom), lattice.cols, slack)
        y, height = _fit(self._level, (top, bottom), (left, right), lattice.rows, slack)
        x, y, width, height = (length * self.scale for length in (x, y, width, height))
        return Lattice(x, y, width, height, lattice.rows, lattice.cols)

    def centred(self, lattice: Lattice, slack: float) -> Lattice:
        """As `fitted`, for a board with no lines: moved so that each sign is in a cell's middle."""
        box = np.array(lattice.box) / self.scale
        x, y, *ends = np.clip(box.round(), 0, self.image.size * 2).astype(int).tolist()
        bands = [np.asarray(band, np.int16) for band in self.image.crop((x, y, *ends)).split()]
        if not bands[0].size:
            return lattice
        ink = np.any([abs(band - int(median(band[::3, ::3]))) > 30 for band in bands], axis=0)
        # The root lets a few digits outweigh many dots, which sit low.
        x, width = _in_step(-(ink.mean(axis=0) ** 0.3), x + 0.5, box[::2], lattice.cols, slack)
        y, height = _in_step(-(ink.mean(axis=1) ** 0.3), y + 0.5, box[1::2], lattice.rows, slack)
        x, y, width, height = (length * self.scale for length in (x, y, width, height))
        return Lattice(x, y, width, height, lattice.rows, lattice.cols)


class Seed(NamedTuple):
    """A place that may be on a board, and the size of a cell there."""

    score: float
    x: float
    y: float
    width: float
    height: float
    edges: Edges

    @property
    def is_narrow(self) -> bool:
        return self.width < _NARROW * self.height

    def lattice(self) -> Lattice:
        """Roughly."""
        cells = max(4, int(_WINDOW * self.edges.scale / max(self.width, self.height)))
        left, top = self.x - cells * self.width / 2, self.y - cells * self.height / 2
        return Lattice(left, top, self.width, self.height, cells, cells)


def seeds_of(image: Image.Image) -> list[Seed]:
    """The most regular first."""
    seeds: list[Seed] = []
    scale = 1
    while min(image.size) >= 4 * _PITCHES[_USUAL][0]:
        if image.width * image.height <= _MOST_PIXELS:
            seeds += Edges(image, scale).seeds()
        image, scale = image.reduce(2), scale * 2
    return sorted(seeds, key=attrgetter("score"), reverse=True)


def _scores(repeats: Floats) -> Floats:
    """Of each pitch. What repeats at a half or a third of a pitch repeats at that pitch too."""
    parts = np.maximum(repeats[..., (_PITCHES + 1) // 2], repeats[..., (_PITCHES + 1) // 3])
    scores: Floats = repeats[..., _PITCHES] - 0.7 * parts.clip(0)
    return scores


def _repeats(strengths: Strengths) -> Floats:
    """The autocorrelation across each window, as (windows down, windows across, lags)."""
    strips, length = strengths.shape
    high, wide = min(_WINDOW // _STRIP, strips), min(_WINDOW, length - 2)
    windows = (strips - high) * _STRIP // _STEP + 1, (length - 2 - wide) // _STEP + 1
    sums: Floats = np.empty((*windows, native.EDGE_LAGS), np.float32)
    native.edge_covariances(strengths, high, wide, _STEP, sums)
    repeats: Floats = sums / (sums[..., :1] + 0.0004)  # so that mere noise does not count
    return repeats


def _fit(
    strengths: Strengths,
    span: tuple[float, float],
    breadth: tuple[float, float],
    cells: int,
    slack: float,
) -> tuple[float, float]:
    """The start and the pitch of the `cells` that lie near `span`."""
    pitch = (span[1] - span[0]) / cells
    first, last = (max(0, round(end)) for end in (span[0] - pitch / 4, span[1] + pitch / 4))
    top, bottom = (max(0, round(end / _STRIP)) for end in breadth)
    part = strengths[top:bottom, first:last]
    if len(part) < 0.8 * pitch / _STRIP or not part.size:
        return span[0], pitch

    def lines(length: float) -> Floats:
        tall = math.ceil(length * pitch / _STRIP)
        least = reduce(np.minimum, (part[at : len(part) - tall + at + 1] for at in range(tall)))
        profile: Floats = least.mean(axis=0, dtype=np.float32)
        return profile

    # The strokes of a digit are shorter than a cell, but so are the sides of small or round tiles.
    profile = lines(0.8) + (lines(0.55) + lines(0.3)) * np.float32(0.1)
    # No one line may outweigh the rest, as a frame's would.
    peaks = np.maximum.reduceat(profile, np.arange(0, len(profile), pitch).astype(int))
    return _in_step(np.minimum(profile, median(peaks)), first, span, cells, slack)


def _in_step(
    profile: Floats, first: float, span: tuple[float, float], cells: int, slack: float
) -> tuple[float, float]:
    """As `_fit`, given a `profile` that begins at `first` and peaks between the cells."""
    pitch, middle = (span[1] - span[0]) / cells, (span[0] + span[1]) / 2
    profile, places = profile - profile.mean(), np.arange(len(profile)) + first - middle
    pitches = pitch * (1 + np.linspace(-slack, slack, 41 if slack > 0.03 else 21))
    turns = np.outer(2 * np.pi / pitches, places).astype(np.float32)
    wave = first_wave = np.cos(turns) + 1j * np.sin(turns)
    sums = [wave @ profile]
    while len(sums) < _HARMONICS:
        sums.append((wave := wave * first_wave) @ profile)
    waves = np.array(sums)
    best = (abs(waves) ** 2).sum(axis=0).argmax()
    pitch = float(pitches[best])
    line, start = (
        middle + pitch * np.angle(waves[0, best]) / (2 * np.pi),
        middle - cells * pitch / 2,
    )
    return float(line + pitch * round((start - line) / pitch)), pitch
