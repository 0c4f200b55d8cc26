"""Carry a grid on over places that are too plain for the network, but copy the grid's own cells."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from PIL import Image

from mssolve.formats.pictures.edges import Fit
from mssolve.formats.pictures.lattice import Lattice
from mssolve.formats.pictures.likeness import (
    THUMB,
    Mask,
    cells_of,
    colour_of,
    contrasts_of,
    leading,
    nearest,
)
from mssolve.formats.pictures.network import Floats, median
from mssolve.formats.pictures.sighting import Sighting, sight
from mssolve.formats.pictures.tiles import NO_CELL, SURE, WRITTEN_ZERO, plainly, sheet_of
from mssolve.model import COVERED, FLAG

_REACH = 24  # lines
_SAME = 4  # levels
_MOST = 0.85  # of a line, which leaves room for a rare sign or two
_FLANK = 2  # cells from the board, within which its labels or its frame stand


class _Run(NamedTuple):
    """The lines of copies past a side."""

    lines: int
    colour: Floats | None = None  # if they are mostly flat
    has_end: bool = True


def filled_out(image: Image.Image, seen: Sighting, fit: Fit) -> Sighting:
    if seen.is_marked and (whole := _extent(image, seen)) != seen.lattice:
        # The new cells may help the fit, or their blocks may mislead it.
        sights = (sight(image, each, seen.ground) for each in (whole, fit(whole, 0.01)))
        seen = max(map(_with_flat_cells, sights), key=lambda each: each.clarity)
    return _squared(image, seen)


def _squared(image: Image.Image, seen: Sighting) -> Sighting:
    """A board that is a line short of a square has a line of zeros, at the side that allows one."""
    rows, cols = (names := seen.looks.argmax(axis=-1)).shape
    if abs(rows - cols) != 1 or WRITTEN_ZERO in names:
        return seen
    is_bare, ends = seen.bare_shares == 1, (0, 2) if rows < cols else (1, 3)
    sides = [side for side in ends if is_bare[side] and (np.rot90(names, side)[0] < COVERED).all()]
    if len(sides) != 1:
        return seen
    return sight(image, seen.lattice.pushed(sides[0], 1), seen.ground)


def _extent(image: Image.Image, seen: Sighting) -> Lattice:
    """A block of one colour belongs to the board. The page does only as far as its labels go."""
    own, ring = _own_cells(seen), seen.thumbs[:, :, 1:-1, 1:-1]
    sides = (np.rot90(ring, side)[:1, 1:-1] for side in range(4))
    if not own.size or not any(_are_copies(line, own).any() for line in sides):
        return seen.lattice
    mosts, colours = _blocks(image, seen, own)
    whole = _pushed(seen.lattice, mosts)
    if colours and whole.is_likely:
        return whole
    labelled = [most or _labelled(image, seen, side, own) for side, most in enumerate(mosts)]
    choices = product(*({max(most - 1, 0), most} for most in labelled))
    sizes = [_pushed(seen.lattice, lines) for lines in choices]
    # The numbers' own ground may be a page that fills a window.
    is_ground = (seen.ground is not None and _is_among(each, [seen.ground]) for each in colours)
    if len(colours) != 1 and all(is_ground):
        sizes.append(seen.lattice)
        whole = seen.lattice if colours else whole
    if seen.ground is None:  # a frame may then copy the tiles' flat middles
        whole = seen.lattice
    likely = {size: size.rows * size.cols for size in sizes if size.is_likely}
    largest = [size for size, cells in likely.items() if cells == max(likely.values())]
    return largest[0] if len(largest) == 1 else whole  # of two, either may be a line off


def _own_cells(seen: Sighting) -> Floats:
    """Their middles, but for blanks between lines, which any paper would copy."""
    cells = np.concatenate(seen.thumbs[1:-1, 1:-1])
    middles = cells[:, 1:-1, 1:-1]
    own = middles[(contrasts_of(middles) > _SAME / 2) | (contrasts_of(cells) < _SAME / 2)]
    if seen.ground is None or WRITTEN_ZERO in seen.looks.argmax(axis=-1):
        return own
    return np.concatenate([own, np.broadcast_to(seen.ground, middles[:1].shape)])


def _blocks(image: Image.Image, seen: Sighting, own: Floats) -> tuple[list[int], list[Floats]]:
    """As `_over_blocks`, with any colour taken for the page's that goes on past the result."""
    bare_sides = np.flatnonzero(seen.bare_shares > _MOST).tolist()
    is_page = any(not _may_be_bare(seen, side) for side in bare_sides)
    pages = [seen.ground] if is_page and seen.ground is not None else []
    while True:
        mosts, colours = _over_blocks(image, seen.lattice, own, pages)
        if not colours:
            return mosts, colours
        ring = _middles(sheet_of(image, _pushed(seen.lattice, mosts).grown(1)))
        around = [colour_of(np.rot90(ring, side)[0, 1:-1]) for side in range(4)]
        if not (found := [colour for colour in colours if _is_among(colour, around)]):
            return mosts, colours
        pages += found


def _with_flat_cells(seen: Sighting) -> Sighting:
    """Deep in a flat block, the network sees no cell. At its rim it does, in the same pixels."""
    cells, looks = seen.thumbs[:, :, 1:-1, 1:-1][1:-1, 1:-1], seen.ringed_looks.copy()
    absent, is_flat = np.exp(seen.looks[..., NO_CELL]), cells.std(axis=(2, 3)).max(axis=-1) < _SAME
    is_lost, is_found = is_flat & (absent > 1 - SURE), is_flat & (absent < 0.7)
    if is_lost.any() and is_found.any():
        is_lost[is_lost] = nearest(cells[is_lost], cells[is_found]) < _SAME
        looks[1:-1, 1:-1][is_lost] = np.logaddexp(plainly(0), plainly(COVERED)) - np.log(2)
    return seen._replace(ringed_looks=looks)


def _pushed(lattice: Lattice, lines: Sequence[int]) -> Lattice:
    top, right, bottom, left = lines
    return lattice.part(-top, -left, lattice.rows + top + bottom, lattice.cols + left + right)


def _over_blocks(
    image: Image.Image, lattice: Lattice, own: Floats, pages: list[Floats]
) -> tuple[list[int], list[Floats]]:
    """For each side, the lines that copy its `own` cells and are no page, and their colours."""
    mosts, colours = [0] * 4, []
    for side in range(4):
        lines, colour, has_end = _run(image, _pushed(lattice, mosts), side, own)
        if colour is None or (has_end and not _is_among(colour, pages)):
            mosts[side] = lines
            colours += [] if colour is None else [colour]
    return mosts, colours


def _labelled(image: Image.Image, seen: Sighting, side: int, own: Floats) -> int:
    """The bare lines past a side that have labels or a frame beside them."""
    lines = _run(image, seen.lattice, side, own).lines if _may_be_bare(seen, side) else 0
    return _flanked(image, seen.lattice, side, lines) if lines else 0


def _may_be_bare(seen: Sighting, side: int) -> bool:
    """Unless zeros are written, bare cells past a side are zeros, which touch no covered cell."""
    names = seen.looks.argmax(axis=-1)
    shut = np.isin(np.rot90(names, side)[0], (COVERED, FLAG)).sum()
    return bool(WRITTEN_ZERO in names or shut < 2)  # a cursor may look like one


def _flanked(image: Image.Image, lattice: Lattice, side: int, lines: int) -> int:
    """How many of the `lines` past a side have ink before them, as the board's own lines have."""
    whole = lattice.pushed(side, lines)
    # Only what is in the picture, whose edge would pass for a frame.
    high, wide = np.clip([whole.top, whole.left], 0, [_FLANK * whole.height, _FLANK * whole.width])
    flank = whole._replace(top=whole.top - high, height=high / _FLANK, rows=_FLANK)
    if side % 2 == 0:
        flank = whole._replace(left=whole.left - wide, width=wide / _FLANK, cols=_FLANK)
    if min(flank.width, flank.height) < 1:
        return 0
    thumbs = cells_of(sheet_of(image, flank), THUMB)
    inks = abs(thumbs - median(thumbs.reshape(*thumbs.shape[:2], -1, 3), axis=2)[:, :, None, None])
    shares = (inks.max(axis=-1) > 8 * _SAME).mean(axis=(2, 3))
    has_ink = (shares > 0.03).any(axis=1 - side % 2)[:: -1 if side in (0, 3) else 1]
    return leading(has_ink[-lines:]) if has_ink[:-lines].mean() > 0.9 else 0


def _run(image: Image.Image, lattice: Lattice, side: int, own: Floats) -> _Run:
    pitch, breadth = (lattice.width, lattice.rows) if side % 2 else (lattice.height, lattice.cols)
    room = min(_REACH, int(lattice.margins_in(image.size)[side] / pitch + 0.2))
    for length in (1, room) if room > 0 else ():
        arm = np.rot90(_middles(sheet_of(image, lattice.arm(side, length, breadth))), side)[::-1]
        steps = abs(np.diff(arm, axis=0)).max(axis=(2, 3, 4))
        is_flat = np.ptp(arm, axis=(2, 3)).max(axis=-1) < 2 * _SAME
        # A zero touches no covered cell, so where two flat colours meet, one is the page.
        clashes = (is_flat[:-1] & is_flat[1:] & (steps > 2 * _SAME)).mean(axis=1)
        if not (lines := leading(_are_copies(arm, own) & np.append(True, clashes < 0.3))):
            break
        if length == room:
            cells = np.concatenate(arm[:lines])
            flat = cells[contrasts_of(cells) < _SAME]
            if len(flat) < len(cells) / 3:
                return _Run(lines)
            # Paper fades out of its colour with the light, where a screen's has an end.
            has_end = lines == room or float(median(steps[lines - 1])) > 2 * _SAME
            return _Run(lines, colour_of(flat), has_end)
    return _Run(0)


def _are_copies(lines: Floats, own: Floats) -> Mask:
    """For each line, whether most of its cells are."""
    cells = np.concatenate(lines)
    is_copy = nearest(cells, own) < _SAME / 2 + contrasts_of(cells) / 5
    found: Mask = is_copy.reshape(len(lines), -1).mean(axis=1) > _MOST
    return found


def _middles(sheet: Image.Image) -> Floats:
    return cells_of(sheet, THUMB)[:, :, 1:-1, 1:-1]


def _is_among(colour: Floats, others: list[Floats]) -> bool:
    return any(abs(colour - other).max() < 3 * _SAME for other in others)
