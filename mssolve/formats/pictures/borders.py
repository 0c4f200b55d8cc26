"""At which sides a pictured board is seen to end."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mssolve.formats.pictures.grids import Sighting
from mssolve.formats.pictures.likeness import GREY, THUMB, cells_of, nearest
from mssolve.formats.pictures.network import Floats, median
from mssolve.formats.pictures.tiles import MARGIN, NO_CELL, QUESTION, SIDE
from mssolve.model import COVERED, FLAG
from mssolve.model.grid import Side
from mssolve.model.rules import usual_total

_TURNS: tuple[Side, ...] = ("top", "right", "bottom", "left")  # each takes its turn at the top
_SLACK = 2  # pixels by which a lattice may be off
_ENOUGH, _THIN = SIDE // 3, SIDE // 6  # how far past an edge is looked at, in the sheet's pixels
_NOISE, _FAINT, _SAME_COLOUR, _GAP = 2.5, 6, 12, 40  # in levels of 255
_BLUR = 2  # of the sheet's pixels, which a cell may spill over its side
_SHUT = COVERED, FLAG, QUESTION

Pixels = NDArray[np.uint8]


def open_sides(
    image: Image.Image, seen: Sighting, *, is_size_given: bool, has_header: bool
) -> frozenset[Side]:
    """The sides past which the board may go on. `has_header` if its counter was read above it."""
    lattice = seen.lattice
    left, top, right, bottom = lattice.box
    margins = np.array([top, image.width - right, image.height - bottom, left])
    scales = SIDE / np.array([lattice.height, lattice.width] * 2)
    is_cell = 1 - np.exp(seen.ringed_looks[..., NO_CELL])
    beyond, last = np.array([np.rot90(is_cell, at)[:2, 1:-1].mean(axis=1) for at in range(4)]).T
    is_in_view = (margins * scales > -SIDE / 5) & (last > 0.5)
    is_preset = usual_total(lattice.rows, lattice.cols) is not None
    # A grid that is cut through is not seen to end.
    is_flush = abs(margins) < np.maximum(_SLACK + 0.5, _BLUR / scales + 0.5)
    if is_in_view.all() and (is_size_given or (is_preset and is_flush.all())):
        return frozenset()
    if min(lattice.rows, lattice.cols) < 3:  # too little to compare
        return frozenset(_TURNS)

    sheet = np.asarray(seen.sheet)[MARGIN:-MARGIN, MARGIN:-MARGIN]
    depths = ((margins - 0.5) * scales).astype(int).clip(0, _ENOUGH)
    may_end = is_in_view & (margins > _SLACK) & (depths > 0) & (last - beyond > 0.55)
    stops = {
        at
        for at in range(4)
        if may_end[at] and not _goes_on(np.rot90(sheet, at)[:-SIDE, SIDE:-SIDE], depths[at])
    }
    # A frame turns a corner. What runs straight past both is a header, or hides the rest.
    corners = [[at, (at - 1) % 4] for at in stops if (at - 1) % 4 in stops]
    ends = {0} & stops if has_header or is_preset else set()
    is_even = abs(margins - margins[[3, 3, 3, 1]]) < 1.5
    is_tight = is_flush | (is_even & (margins > 0) & (margins * scales < SIDE / 5))
    is_bare = (is_tight & is_in_view) | [0 in stops, False, 2 in stops, False]
    if stops and is_bare.all() and (is_preset or lattice.rows == lattice.cols):
        return frozenset()  # it fills its window, but for a bar above or below
    for pair in corners:
        depth = depths[pair].min()  # a frame may be thinner than that
        if any(_turns_corner(np.rot90(sheet, pair[0]), at) for at in {depth, min(depth, _THIN)}):
            ends.update(pair)
    if len(ends) < 4:
        ends.update(at for at in _in_the_open(seen, sheet, margins * scales) if is_in_view[at])
    thumbs = cells_of(seen.sheet, THUMB)
    ends = {at for at in ends if not _repeats(np.rot90(thumbs, at)[:-1, 1:-1])}
    return frozenset(side for at, side in enumerate(_TURNS) if at not in ends)


def _repeats(thumbs: Floats) -> bool:
    """Whether the first row, which was not taken for cells, has the very signs of the next ones."""
    pattern = thumbs[0].std(axis=(1, 2)).max(axis=1)
    is_copy = nearest(thumbs[0], np.concatenate(thumbs[1:4])) < pattern / 3
    return bool((is_copy & (pattern > 2 * _FAINT)).mean() > 0.5)


def _in_the_open(seen: Sighting, sheet: Pixels, margins: Floats) -> set[int]:
    """The sides at which the board's ground goes on, as far as more cells would show on it."""
    is_inked = abs(sheet - _ground(seen, sheet)) @ GREY > _FAINT
    names = seen.ringed_looks.argmax(axis=-1)
    has_bare, ends, nearly = seen.ringed_bare[1:-1, 1:-1].any(), set(), set()
    for at in range(4):
        inked, (beyond, last) = np.rot90(is_inked, at), np.rot90(names, at)[:2, 1:-1]
        # For each cell, which of its lines hold ink, from the bottom up.
        lines = inked.reshape(-1, SIDE, len(last) + 2, SIDE)[:-1, ::-1, 1:-1].max(axis=-1)
        inside = lines[1:, _BLUR:].swapaxes(1, 2)
        feet = np.sort(inside[inside.any(axis=-1)].argmax(axis=-1)) + 1
        outside = lines[0, _BLUR : max(0, int(margins[at] - 1))]
        if not feet.size or not outside.size:
            continue
        is_other = outside.any(axis=0) & (beyond == NO_CELL)  # a frame, a label or a prompt
        # Bare ground may be zeros, but no zero touches a covered cell.
        is_bare = ~inside[..., :-_BLUR].any(axis=-1)
        is_shut = np.isin(last, _SHUT) & ~is_bare[0]
        if (is_bare.any() or has_bare) and not is_shut.any() and is_other.mean() < 0.7:
            continue
        if not outside.any():
            if len(outside) > feet[len(feet) * 9 // 10]:
                ends.add(at)
            elif len(outside) > feet[len(feet) // 10]:  # a covered cell would show, if no digit
                nearly.add(at)
        elif margins[at] > 0.7 * SIDE and (is_other | ~outside.any(axis=0)).mean() > 0.7:
            strip = inked[:SIDE, SIDE:-SIDE][::-1][_BLUR:][: len(outside)]
            if max(strip.mean(), strip[:_THIN].mean()) < 0.35:
                ends.add(at)
    # A picture is not cut at two sides alike by chance.
    alike = abs(margins - margins[:, None]) < 1.5
    return ends | {at for at in nearly if alike[at, list(ends | nearly)].sum() > 1}


def _ground(seen: Sighting, sheet: Pixels) -> Floats:
    """The colour that all cells have, as in a terminal, or else the one between their corners."""
    if seen.ground is not None:
        return seen.ground
    fills = median(cells_of(seen.sheet, 4)[1:-1, 1:-1].reshape(-1, 16, 3), axis=1)
    fill = median(fills, axis=0)
    if (abs(fills - fill).max(axis=1) < 3 * _SAME_COLOUR).mean() > 0.9:
        pixels = sheet[SIDE:-SIDE:3, SIDE:-SIDE:3]
    else:
        pixels = sheet[2 * SIDE : -SIDE : SIDE, 2 * SIDE : -SIDE : SIDE]
    return median(pixels.reshape(-1, 3), axis=0)


def _goes_on(pixels: Pixels, depth: int) -> bool:
    """Whether the `depth` pixels above the first row of cells may be the foot of another row."""

    def feet(lines: NDArray[np.intp]) -> Floats:
        strips = pixels[np.add.outer(lines, np.arange(-depth, 0))].astype(np.float32)
        return np.concatenate(strips.reshape(len(lines), depth, -1, SIDE, 3).swapaxes(1, 2))

    outside, inside = feet(np.array([SIDE])), np.arange(2 * SIDE, len(pixels), SIDE)
    inside = inside[:: 1 + len(inside) // 8]
    apart = np.min([nearest(outside, feet(inside + shift)) for shift in range(-2, 3)], axis=0)
    pattern = outside.std(axis=2).mean(axis=(1, 2))
    # A scrolled board shows a sliver of the next row, with the gaps between its cells.
    has_gaps = depth >= _THIN and np.ptp(median(outside[:, -_THIN], axis=0), axis=0).max() > _GAP
    return bool(has_gaps or (apart < pattern + _NOISE).mean() > 0.3)


def _turns_corner(pixels: Pixels, depth: int) -> bool:
    """Whether one colour lies `depth` pixels above the board and to its left, near the corner."""
    above, beside = (
        median(each[SIDE - depth, 2 * SIDE : 4 * SIDE].reshape(2, SIDE, 3), axis=1)
        for each in (pixels, pixels.swapaxes(0, 1))
    )
    blur = max(1, 4 / depth)  # close to the board, the cells' own colours bleed in
    return bool(abs(above[:, None] - beside).max(axis=-1).min() < _SAME_COLOUR * blur)
