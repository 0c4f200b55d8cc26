"""Find a board in a frame, and read it again in the next for as little as will do."""

from collections import defaultdict
from dataclasses import replace
from math import dist

import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image

from mssolve.formats.format import Options
from mssolve.formats.pictures.choosing import grids_in
from mssolve.formats.pictures.counter import read_counter
from mssolve.formats.pictures.files import read_image
from mssolve.formats.pictures.grids import find_grids
from mssolve.formats.pictures.lattice import Lattice
from mssolve.formats.pictures.reader import read_at
from mssolve.formats.reading import settled
from mssolve.formats.screenshot import PixelBox
from mssolve.model import COVERED, Cell, Position
from mssolve.model.errors import InputError
from mssolve.model.rules import Size, untouched
from mssolve.watching.view import TO_COUNTER, View

_TO_FRAME = 1.5  # cells from the board
_CONTEXT, _LEAST_PATCH = 3, 9  # cells: what the reader needs round a change, and in all
_JITTER = 2.5  # pixels by which two readings of one box differ
_FLAT = 12  # levels of 255
_GLANCE = 10  # places at which a grid is looked for
_PLAIN = 0.95  # the clarity of a grid of blanks


def find(
    frame: Image,
    box: PixelBox | None,
    size: tuple[int, int] | None,
    old: View | None = None,
    *,
    thorough: bool = True,
) -> View | None:
    """The likeliest board in the `box`, or anywhere. The `old` one may have moved.

    A `thorough` search goes on past the likeliest places, and looks twice, to find an untouched
    board that does not look like one.
    """
    if old and old.prints_in(frame) == old.prints:
        return old
    whole = PixelBox(0, 0, *frame.size)
    inside = box and PixelBox(*map(max, box[:2], whole[:2]), *map(min, box[2:], whole[2:]))
    if inside and min(inside.width, inside.height) <= 0:
        raise InputError(f"the box {box} holds nothing of the screen, which is {whole}")
    if not (thorough or inside or find_grids(frame, _GLANCE)):
        return None
    view = _read(frame, whole, inside, size)
    if not view and thorough:
        view = _fresh(frame, whole, inside, size)
    return view and _finished(frame, _with_known_edges(frame, view, old), old)


def follow(frame: Image, old: View, *, has_total: bool) -> View | None:
    """The board where it was, or `None` if it is not there."""
    prints = old.prints_in(frame)
    if prints == old.prints:
        return old
    changed = _changed(old, prints)
    is_in_place = prints[-1] == old.prints[-1] and not old.position.unsure_edges
    numbers = [0 < old.position[cell] < COVERED for cell in old.cells()]
    goes_on = 2 * sum(0 < old.position[cell] < COVERED for cell in changed) < sum(numbers)
    if is_in_place and goes_on and not old.position.known_mines:
        values = _twins(old, changed, prints) or _patch(frame, old, changed, has_total)
        if values:
            return replace(_with_cells(old, values), prints=prints)
    around = old.grown(_TO_FRAME if goes_on and has_total else TO_COUNTER)
    view = _read(frame, around) or _fresh(frame, around)
    if view and view.size == old.size and old.offset(view):
        view = _with_known_edges(frame, view, old)
    else:
        view = _read(frame, around, old.box, old.size) if is_in_place else None
    return view and _finished(frame, view, old)


def _read(
    frame: Image, part: PixelBox, box: PixelBox | None = None, size: tuple[int, int] | None = None
) -> View | None:
    image, x, y = _cropped(frame, part)
    try:
        options = Options(box=box and _moved(box, -x, -y).rounded, size=size)
        reading = settled(read_image(image, options), "screenshot", None)
    except InputError:
        return None
    assert reading.screenshot
    position = reading.position
    return View(_moved(reading.screenshot.box, x, y), position, reading.likeliest or position)


def _fresh(
    frame: Image, part: PixelBox, box: PixelBox | None = None, size: tuple[int, int] | None = None
) -> View | None:
    """A grid of blanks with a counter is a new game, even if its cells look like zeros."""
    image, x, y = _cropped(frame, part)
    for grid in grids_in(image, box and _moved(box, -x, -y), None):
        shape = grid.lattice.rows, grid.lattice.cols
        is_blank = not grid.is_marked and grid.clarity > _PLAIN and size in (None, shape)
        if is_blank and (counter := read_counter(image, grid.lattice, 0)):
            position = untouched(Size(*shape, counter.number))
            return View(_moved(grid.lattice.box, x, y), position, position)
    return None


def _cropped(frame: Image, part: PixelBox) -> tuple[Image, float, float]:
    x, y = min(max(part.left, 0), frame.width - 1), min(max(part.top, 0), frame.height - 1)
    right, bottom = min(part.right, frame.width), min(part.bottom, frame.height)
    return frame.crop((x, y, max(right, x + 1), max(bottom, y + 1))), x, y


def _moved(box: PixelBox, x: float, y: float) -> PixelBox:
    return PixelBox(box.left + x, box.top + y, box.right + x, box.bottom + y)


def _with_known_edges(frame: Image, view: View, old: View | None) -> View:
    """A board that was seen whole at this size still ends where it did."""
    if old and view.size == old.size and view.position.unsure_edges > old.position.unsure_edges:
        was_whole = not old.position.unsure_edges
        return (was_whole and _read(frame, view.grown(TO_COUNTER), view.box, view.size)) or view
    return view


def _finished(frame: Image, view: View, old: View | None) -> View:
    view = view.snapped()
    # A cell that was sure stays so for as long as its pixels stay.
    if old and view.size == old.size and dist(view.box, old.box) <= _JITTER:
        kept = view.position.unsure - old.position.unsure - old.position.known_mines
        kept -= set(_changed(old, old.prints_in(frame)))
        view = _with_cells(replace(view, box=old.box), {cell: old.position[cell] for cell in kept})
    # A tint, as under the pointer, hides no number. Its neighbours will tell whether it is a zero.
    closed = view.doubts.intersection(view.likeliest.find(COVERED))
    blanks = [cell for cell in closed if _is_blank(view.pixels(frame, cell))]
    likeliest = view.likeliest.with_cells(blanks, 0)
    return replace(view, likeliest=likeliest, prints=view.prints_in(frame))


def _is_blank(pixels: NDArray[np.int16]) -> bool:
    down, across = (length // 4 for length in pixels.shape[:2])
    return bool(np.ptp(pixels[down:-down, across:-across], axis=(0, 1)).max() < _FLAT)


def _changed(old: View, prints: tuple[int, ...]) -> list[Cell]:
    return [cell for at, cell in enumerate(old.cells()) if prints[at] != old.prints[at]]


def _with_cells(view: View, values: dict[Cell, int]) -> View:
    """With these cells sure."""

    def changed(position: Position) -> Position:
        cells = bytearray(position.cells)
        for cell, value in values.items():
            cells[position.grid.index(cell)] = value
        return replace(position, cells=bytes(cells), unsure=position.unsure.difference(values))

    return replace(view, position=changed(view.position), likeliest=changed(view.likeliest))


def _twins(old: View, changed: list[Cell], prints: tuple[int, ...]) -> dict[Cell, int] | None:
    """What the `changed` cells are, if each has the very pixels of a cell that was sure."""
    meanings = defaultdict[int, set[int]](set)
    for cell, checksum in zip(old.cells(), old.prints, strict=False):
        if cell not in old.position.unsure:
            meanings[checksum].add(old.position[cell])
    twins = {cell: meanings[prints[old.position.grid.index(cell)]] for cell in changed}
    if any(len(values) != 1 for values in twins.values()):
        return None
    return {cell: min(values) for cell, values in twins.items()}


def _patch(frame: Image, old: View, changed: list[Cell], has_total: bool) -> dict[Cell, int] | None:
    """What the `changed` cells are, if the part of the board round them leaves no doubt of it."""
    (top, bottom), (left, right) = map(_span, zip(*changed, strict=True), old.size)
    if 2 * (bottom - top) * (right - left) > len(old.position.cells):
        if not has_total:
            return None  # a wider look may find the counter
        (top, left), (bottom, right) = (0, 0), old.size
    # The margin is too little of a cell to count as one, and enough to show the board's frame.
    image, x, y = _cropped(frame, old.part(left - 0.4, top - 0.4, right + 0.4, bottom + 0.4))
    size = bottom - top, right - left
    lattice = Lattice.filling(_moved(old.part(left, top, right, bottom), -x, -y), *size)
    patch = read_at(image, lattice, is_whole=size == old.size)
    places = {(row, col): (row - top, col - left) for row, col in changed}
    if not patch or patch.known_mines or not patch.unsure.isdisjoint(places.values()):
        return None
    return {cell: patch[place] for cell, place in places.items()}


def _span(places: tuple[int, ...], limit: int) -> tuple[int, int]:
    length = min(limit, max(max(places) - min(places) + 1 + 2 * _CONTEXT, _LEAST_PATCH))
    start = max(0, min((min(places) + max(places) + 1 - length) // 2, limit - length))
    return start, start + length
