"""Compare the cells of one picture with each other, since a skin draws one thing one way."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mssolve.formats.pictures.network import Floats, median
from mssolve.formats.pictures.tiles import MARGIN, SIDE

Mask: TypeAlias = NDArray[np.bool_]

ALIKE = 3  # a distance, as a multiple of the noise
THUMB = SIDE // 2
GREY = np.array([0.3, 0.55, 0.15], np.float32)  # which compression spoils least
_MOST_COMPARED = 600
_BEND = 24  # levels by which a slope may change from one pixel of a thumbnail to the next
_FLAT = 4  # levels by which a plain ground may vary


def cells_of(sheet: Image.Image, side: int = SIDE, *, ring: int = 0) -> Floats:
    """The colours of each cell of a sheet but for its `ring`, as (rows, cols, side, side, 3)."""
    rim = MARGIN + ring * SIDE
    inside = rim, rim, sheet.width - rim, sheet.height - rim
    pixels = np.asarray(sheet.reduce(SIDE // side, inside))
    cells = pixels.reshape(-1, side, pixels.shape[1] // side, side, 3).swapaxes(1, 2)
    return cells.astype(np.float32, order="C")


def leading(chosen: Mask) -> int:
    """How many are chosen before the first that is not."""
    return int(np.append(chosen, False).argmin())


def colour_of(pixels: NDArray[np.uint8] | Floats) -> Floats:
    """Their median, in each channel."""
    return median(pixels.reshape(-1, 3), axis=0)


def ground_of(thumbs: Floats, is_number: Mask) -> Floats | None:
    """The one colour all around the numbers and between them, if there is one."""
    cells = thumbs[is_number][:100]
    if len(cells) < 3:
        return None
    rims = np.hstack([cells[:, 0], cells[:, -1], cells[:, :, 0], cells[:, :, -1]])
    ground = colour_of(rims)
    is_flat = abs(rims - ground) @ GREY < _FLAT / 2
    level, upright = is_flat.reshape(len(cells), 2, -1).mean(axis=(0, 2))  # narrow cells are full
    return ground if level + upright > 1.5 or (level > 0.9 and upright > 0.3) else None


def colour_between(sheet: Image.Image) -> Floats:
    """The colour where the corners of the inner cells meet."""
    inner = np.s_[MARGIN + 2 * SIDE : -MARGIN - SIDE : SIDE]
    return colour_of(np.asarray(sheet)[inner, inner])


def bare_cells(thumbs: Floats, ground: Floats) -> Mask:
    inner = thumbs[:, :, 1:-1, 1:-1]
    is_bare: Mask = (abs(inner - ground) @ GREY).max(axis=(2, 3)) < _FLAT
    return is_bare


def smooth_cells(thumbs: Floats) -> Mask:
    """Those in whose middles the colour changes about as evenly as in the plainest cells."""
    middles = thumbs[:, :, 2:-2, 2:-2]
    bends = [abs(np.diff(middles, 2, axis)).max(axis=(2, 3, 4)) for axis in (2, 3)]
    most = np.maximum(*bends)
    usual = np.sort(most[1:-1, 1:-1], axis=None)[most[1:-1, 1:-1].size // 6]
    is_smooth: Mask = most < min(_BEND, 3 * usual + _FLAT)
    return is_smooth


def fills_of(cells: Floats) -> Floats:
    """Each cell's mean colour. A product is many times faster than NumPy's `mean` here."""
    count = cells.shape[1] * cells.shape[2]
    return np.full(count, 1 / count, np.float32) @ cells.reshape(len(cells), count, 3)


def patterns_of(cells: Floats) -> Floats:
    """By how many levels each cell's pixels vary, in each channel."""
    levels = cells - np.float32(128)  # so that their squares lose less to rounding
    spreads: Floats = np.sqrt(abs(fills_of(levels * levels) - fills_of(levels) ** 2))
    return spreads


def contrasts_of(cells: Floats) -> Floats:
    """As `patterns_of`, but for the channels together."""
    contrasts: Floats = patterns_of(cells).mean(axis=-1)
    return contrasts


def distances(ones: Floats, others: Floats) -> Floats:
    """The root mean square difference between each of `ones` and each of `others`."""
    return _roots(_squares(ones, others), ones)


def nearest(ones: Floats, others: Floats, rank: int = 0) -> Floats:
    """How far each of `ones` is from the most like it of `others`, or from the next by `rank`."""
    squares = _squares(ones, others[:: 1 + len(others) // _MOST_COMPARED])
    for _ in range(min(rank, squares.shape[1] - 1)):
        squares[np.arange(len(squares)), squares.argmin(axis=1)] = np.inf
    return _roots(squares.min(axis=1), ones)


def _squares(ones: Floats, others: Floats) -> Floats:
    ones, others = (each.reshape(len(each), -1) - others[0].ravel() for each in (ones, others))
    squares: Floats = ones @ others.T
    squares *= -2
    squares += np.einsum("ij,ij->i", ones, ones)[:, None]
    squares += np.einsum("ij,ij->i", others, others)
    return squares


def _roots(squares: Floats, cells: Floats) -> Floats:
    roots: Floats = np.sqrt(np.maximum(squares, 0) / cells[0].size)
    return roots


def inkiness(thumbs: Floats) -> Floats:
    """How much each cell's middle varies. Compression smears colour far more than brightness."""
    middles = thumbs[:, 3:-3, 4:-4]  # which leaves out brackets
    brightness, colour = (middles @ GREY).std(axis=(1, 2)), patterns_of(middles).max(axis=-1)
    spreads: Floats = np.maximum(brightness, colour / 2)
    return spreads


def noise_of(thumbs: Floats, is_blank: Mask) -> Floats:
    """By how much each pixel varies between cells that are drawn alike. At least one level."""
    # Blanks on a slant are alike even on a checkerboard.
    places = np.arange(is_blank.size).reshape(is_blank.shape)
    firsts = places[:-1, :-1][is_blank[:-1, :-1] & is_blank[1:, 1:]]
    firsts = firsts[:: 1 + len(firsts) // 200]
    steps = abs(thumbs[firsts] - thumbs[firsts + is_blank.shape[1] + 1]).mean(-1, keepdims=True)
    steps = steps[steps[:, 3:-3, 3:-3].mean(axis=(1, 2, 3)) < 20]  # but for flags and mines
    if len(steps) < 4:
        return np.full((THUMB, THUMB, 1), 3, np.float32)
    noise: Floats = 1 + np.sort(steps, axis=0)[len(steps) * 3 // 4]
    return noise


def kinds_of(cells: Floats, chosen: Mask, slack: Floats) -> list[Mask]:
    """The `chosen` cells, sorted by their looks. A kind may change by steps, as light does."""
    if not (places := np.flatnonzero(chosen)).size:
        return []
    sample = places[:: 1 + len(places) // _MOST_COMPARED]
    is_like = distances(cells[places], cells[sample]) < np.minimum.outer(
        slack[places], slack[sample]
    )
    labels = np.full(len(cells), -1)
    while (waiting := np.flatnonzero(labels[places] < 0)).size:
        kind, count = places == places[waiting[0]], 0
        while count < (count := kind.sum()):
            kind |= is_like[:, is_like[kind].any(axis=0)].any(axis=1)
        labels[places[kind]] = waiting[0]
    return [labels == label for label in sorted(set(labels[places].tolist()))]


def signs_among(thumbs: Floats, chosen: Mask) -> list[Mask]:
    """As `kinds_of`, but allowing for a sign that is shifted a little."""
    middles = thumbs[:, 2:-2, 2:-2]
    return kinds_of(middles, chosen, 6 + contrasts_of(middles) / np.float32(2))


def oddness(cells: Floats, chosen: NDArray[np.intp]) -> Floats:
    """For each `chosen` cell, by how much a spot of it differs from the one most like it."""
    colours, signs = fills_of(cells), cells @ GREY
    signs -= signs.mean(axis=(1, 2), keepdims=True)
    sample = np.arange(0, len(cells), 1 + len(cells) // _MOST_COMPARED)
    apart = (
        distances(signs[chosen], signs[sample]) + distances(colours[chosen], colours[sample]) / 16
    )
    apart[chosen[:, None] == sample] = np.inf
    twin = sample[apart.argmin(axis=1)]
    # Light may fall on one of them, or the game may light up the cell under the pointer.
    own, other = signs[chosen], signs[twin]
    spreads = [each.std(axis=(1, 2), keepdims=True) + 1 for each in (own, other)]
    lit = other * (spreads[0] / spreads[1]).clip(0.75, 1.33)
    tint = abs(colours[chosen] - colours[twin]).max(axis=1) / 2
    odd: Floats = np.max([_excess(own, lit), _excess(lit, own), tint], axis=0)
    return odd


def _excess(ones: Floats, others: Floats) -> Floats:
    """How far three pixels of each of `ones` lie outside what its other has within a pixel."""
    end, inner = ones.shape[1] - 2, ones[:, 1:-1, 1:-1]
    near = np.array([others[:, y : y + end, x : x + end] for y in range(3) for x in range(3)])
    beyond = np.maximum(inner - near.max(axis=0), near.min(axis=0) - inner)
    return np.sort(beyond.reshape(len(ones), -1), axis=1)[:, -3]
