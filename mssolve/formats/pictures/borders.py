"""At which sides a pictured board is seen to end."""

from itertools import product

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mssolve.formats.pictures.blanks import are_zeros
from mssolve.formats.pictures.likeness import (
    GREY,
    Mask,
    cells_of,
    colour_between,
    colour_of,
    nearest,
)
from mssolve.formats.pictures.network import Floats, median
from mssolve.formats.pictures.sighting import Sighting
from mssolve.formats.pictures.tiles import MARGIN, MINE, NO_CELL, QUESTION, SIDE
from mssolve.model import COVERED, FLAG
from mssolve.model.grid import Side
from mssolve.model.rules import usual_total

_TURNS: tuple[Side, ...] = ("top", "right", "bottom", "left")  # each takes its turn at the top
_SLACK = 2  # pixels by which a lattice may be off
_ENOUGH, _THIN = SIDE // 3, SIDE // 6  # how far past an edge is looked at, in the sheet's pixels
_NOISE, _FAINT, _SAME_COLOUR, _GAP = 2.5, 6, 12, 40  # in levels of 255
_BLUR = 2  # of the sheet's pixels, which a cell may spill over its side
_PHONES = 1.75, 2.25  # their heights, in widths
_SHUT = COVERED, FLAG, MINE, QUESTION

Pixels = NDArray[np.uint8]


def open_sides(
    image: Image.Image, seen: Sighting, *, is_size_given: bool, has_header: bool
) -> frozenset[Side]:
    """The sides past which the board may go on. `has_header` if its counter was read above it."""
    lattice = seen.lattice
    margins = np.array(lattice.margins_in(image.size))
    scales = SIDE / np.array([lattice.height, lattice.width] * 2)
    is_cell = 1 - np.exp(seen.ringed_looks[..., NO_CELL])
    beyond, last = np.array([np.rot90(is_cell, at)[:2, 1:-1].mean(axis=1) for at in range(4)]).T
    is_in_view = (margins * scales > -SIDE / 5) & (last > 0.7)
    is_preset = usual_total(lattice.rows, lattice.cols) is not None
    # A grid that is cut through is not seen to end.
    is_flush = abs(margins) < np.maximum(_SLACK + 0.5, _BLUR / scales + 0.5)
    if is_in_view.all() and (is_size_given or (is_preset and is_flush.all())):
        return frozenset()
    if min(lattice.rows, lattice.cols) < 3:  # too little to compare
        return frozenset(_TURNS)

    sheet = np.asarray(seen.sheet)[MARGIN:-MARGIN, MARGIN:-MARGIN]
    depths = ((margins - 0.5) * scales).astype(int).clip(0, _ENOUGH)
    may_end = is_in_view & (margins > _SLACK) & (depths > 0) & (last - beyond > 0.45)
    stops = {
        at
        for at in range(4)
        if may_end[at] and not _goes_on(np.rot90(sheet, at)[:-SIDE, SIDE:-SIDE], depths[at])
    }
    ends = {0} & stops if has_header else set()
    for at, other in product(stops, stops):
        if (at - other) % 2:
            turned = np.rot90(sheet, at)[:, :: 1 if other == (at - 1) % 4 else -1]
            if _stops_at_the_corner(turned, depths[at], depths[other]):
                ends.add(at)
    if len(ends) < 4:
        ends.update(at for at in _in_the_open(seen, sheet, margins * scales) if is_in_view[at])
    thumbs = seen.thumbs
    repeats = {at for at in ends | stops if _repeats(np.rot90(thumbs, at)[:-1, 1:-1])}
    repeats |= {at for at in ends | stops if _block_goes_on(np.rot90(thumbs, at), seen.ground)}
    ends, stops = ends - repeats, stops - repeats
    room = margins * scales / SIDE  # in cells
    is_even = abs(margins - margins[[3, 3, 3, 1]]) < (_BLUR / scales).clip(1.5)
    tight = _sides(is_in_view & (is_flush | (is_even & (room > 0) & (room < 0.2))))
    if not is_preset:
        ends -= _maybe_scrolled(sheet, colour_between(seen.sheet), is_cut=room < 1)
    if lattice.is_likely:
        ends |= _at_a_window(ends, stops, tight)
        if (fill := _shared_fill(seen)) is not None:
            # Typed lines end in more page, or under a title bar.
            rings = [np.rot90(thumbs, at)[0, 1:-1] for at in range(4)]
            is_page = np.array([abs(colour_of(ring) - fill).max() < _FAINT for ring in rings])
            is_page[0] |= seen.ground is not None
            is_bare = seen.bare_shares == 1
            ends |= _sides(is_page & (is_bare | (beyond < 0.35)) & (room > 0.75)) - repeats
        if {0, 2} <= ends and seen.ground is not None:  # and they begin close to the side
            ends |= _sides(is_in_view & (beyond < 0.5) & (room > [0, 0.15, 0, -1]))
    is_phone = _PHONES[0] < image.height / image.width < _PHONES[1] and min(room[::2]) > 1
    if is_phone and {0, 2} <= stops | ends and {1, 3} <= tight:  # it fills the screen's width
        return frozenset()
    return frozenset(side for at, side in enumerate(_TURNS) if at not in ends)


def _sides(chosen: Mask) -> set[int]:
    return set(np.flatnonzero(chosen).tolist())


def _at_a_window(ends: set[int], stops: set[int], tight: set[int]) -> set[int]:
    """The sides at a window's bars, and then all if the board fills the window between them."""
    bars = (ends | stops) & {0, 2}
    if {1, 3} <= tight and stops:
        return bars | tight
    return {0, 1, 2, 3} if len(bars) == 2 and {1, 3} <= (stops | tight) - ends else bars


def _maybe_scrolled(sheet: Pixels, ground: Floats, is_cut: Mask) -> set[int]:
    """A view with a sliver of more cells at its bottom or right may hide some at the other."""
    found = set()
    for at, other in ((1, 2), (2, 1)):
        sliver, beside = (np.rot90(sheet, side)[:SIDE, SIDE:-SIDE] for side in (at, other))
        is_frameless = abs(colour_of(beside[:-_BLUR]) - ground).max() < _SAME_COLOUR
        if is_frameless and not is_cut[at] and _has_gaps(sliver[-_THIN]):
            found.add(other)
    return found


def _has_gaps(line: Pixels) -> bool:
    """Whether a line of pixels crosses cells, and the gaps between them."""
    usual = median(line.reshape(-1, SIDE, 3).astype(np.float32), axis=0)
    return bool(np.ptp(usual, axis=0).max() > _GAP)


def _repeats(thumbs: Floats) -> bool:
    """Whether the first row, which was not taken for cells, has the very signs of the next ones."""
    pattern = thumbs[0].std(axis=(1, 2)).max(axis=1)
    is_copy = nearest(thumbs[0], np.concatenate(thumbs[1:4])) < pattern / 3
    copies = is_copy[pattern > 2 * _FAINT]  # the rest may be bare zeros
    return bool(copies.sum() > len(pattern) / 2 or copies.sum() > max(1, 0.6 * len(copies)))


def _block_goes_on(thumbs: Floats, ground: Floats | None) -> bool:
    """Whether flat cells in the first row, unlike the numbers' `ground`, go on past it."""
    if ground is None:
        return False
    both = thumbs[:2, 1:-1, 1:-1, 1:-1]
    is_flat = np.ptp(both, axis=(0, 2, 3)).max(axis=-1) < _FAINT
    is_other = abs(both.mean(axis=(0, 2, 3)) - ground).max(axis=-1) > _FAINT
    return bool((is_flat & is_other).sum() > 1)


def _in_the_open(seen: Sighting, sheet: Pixels, margins: Floats) -> set[int]:
    """The sides at which the board's ground goes on, as far as more cells would show on it."""
    ground = _ground(seen)
    is_inked = abs(sheet - ground) @ GREY > _FAINT
    names, thumbs = seen.ringed_looks.argmax(axis=-1), seen.thumbs
    cells = is_inked.reshape(len(names), SIDE, -1, SIDE)[1:-1, :, 1:-1]
    is_bare = seen.ringed_bare[1:-1, 1:-1] | ~cells.any(axis=(1, 3))
    may_be_covered = seen.ground is None and not are_zeros(is_bare, names[1:-1, 1:-1])
    has_sign = (abs(thumbs[:, :, 2:-2, 2:-2] - ground) @ GREY).max(axis=(2, 3)) > 3 * _FAINT
    ends, nearly, ruled = set(), set(), set()
    for at in range(4):
        inked, (beyond, last) = np.rot90(is_inked, at), np.rot90(names, at)[:2, 1:-1]
        # For each cell, which of its lines hold ink, from the bottom up.
        lines = inked.reshape(-1, SIDE, len(last) + 2, SIDE)[:-1, ::-1, 1:-1].max(axis=-1)
        inside = lines[1:, _BLUR:].swapaxes(1, 2)
        feet = np.sort(inside[inside.any(axis=-1)].argmax(axis=-1)) + 1
        outside = lines[0, _BLUR : max(0, int(margins[at] - 1))]
        if not feet.size or not outside.size:
            continue
        ring, *rows = np.rot90(thumbs, at)[:-1, 1:-1]
        is_new = nearest(ring, np.concatenate(rows)) > ring.std(axis=(1, 2)).mean(axis=-1) * 0.6
        is_new &= margins[at] > SIDE - _BLUR  # a cell that is cut is like no other
        is_other = outside.any(axis=0) & (is_new | (beyond == NO_CELL))  # a frame, label or prompt
        # Bare ground may be zeros, but no zero touches a covered cell.
        is_shut = (inside[0, :, :-_BLUR].sum(axis=-1) > 1) & np.isin(last, _SHUT)
        is_shut |= (last == 0) & np.rot90(has_sign, at)[1, 1:-1]
        is_framed = (is_other & outside[:-_ENOUGH].any(axis=0)).mean() >= 0.7
        if is_bare.any() and (may_be_covered or not is_shut.any()) and not is_framed:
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
            elif strip.mean() < 0.2:
                ruled.add(at)
    # A rule close to the cells may be another window's, but not if it faces a second.
    ends |= {at for at in ruled if (at + 2) % 4 in ruled}
    # A picture is not cut at two sides alike by chance.
    alike = abs(margins - margins[:, None]) < 1.5
    return ends | {at for at in nearly if alike[at, list(ends | nearly)].sum() > 1}


def _shared_fill(seen: Sighting) -> Floats | None:
    """The colour that all cells have, as in a terminal."""
    fills = median(cells_of(seen.sheet, 8, ring=1).reshape(-1, 64, 3), axis=1)
    fill = median(fills, axis=0)
    return fill if (abs(fills - fill).max(axis=1) < 3 * _SAME_COLOUR).mean() > 0.9 else None


def _ground(seen: Sighting) -> Floats:
    """The colour that the signs stand on, or else the one between the tiles' corners."""
    if seen.ground is not None:
        return seen.ground
    fill = _shared_fill(seen)
    return colour_between(seen.sheet) if fill is None else fill


def _goes_on(pixels: Pixels, depth: int) -> bool:
    """Whether the `depth` pixels above the first row of cells may be the foot of another row."""

    def feet(lines: NDArray[np.intp]) -> Floats:
        strips = pixels[np.add.outer(lines, np.arange(-depth, 0))].reshape(
            len(lines), depth, -1, SIDE, 3
        )
        return strips.swapaxes(1, 2).astype(np.float32, order="C").reshape(-1, depth, SIDE, 3)

    outside, inside = feet(np.array([SIDE])), np.arange(2 * SIDE, len(pixels), SIDE)
    inside = inside[:: 1 + len(inside) // 6]
    apart = nearest(outside, feet(np.add.outer(range(-2, 3), inside).ravel()))
    pattern = outside.std(axis=2).mean(axis=(1, 2))
    # A scrolled board shows a sliver of the next row, with the gaps between its cells.
    has_gaps = depth >= _THIN and _has_gaps(pixels[SIDE - _THIN])
    return bool(has_gaps or (apart < pattern + _NOISE).mean() > 0.3)


def _stops_at_the_corner(pixels: Pixels, above: int, beside: int) -> bool:
    """Whether the top's line ends at the left corner. That of a window over the board runs on."""
    for depth in (beside, min(beside, _THIN)):  # a frame may be thin
        column = pixels[:, SIDE - depth].astype(np.float32)
        below = median(column[SIDE + _THIN : 2 * SIDE], axis=0)
        corner = column[SIDE - min(above, max(depth, _THIN))]
        blur = max(1, 4 / min(above, depth))  # close to the board, the cells' own colours bleed in
        top = colour_of(pixels[SIDE - min(above, depth), SIDE + _THIN : 2 * SIDE])
        if abs(np.array([corner, top]) - below).max(axis=1).min() < _SAME_COLOUR * blur:
            return True
        near = colour_of(pixels[SIDE - min(above, _THIN), SIDE + _THIN : 2 * SIDE])
        if abs(np.array([corner, near]) - top).max() < _NOISE:  # a solid block, and no thin line
            break
    return False
