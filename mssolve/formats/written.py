"""Boards written as text."""

import re
from dataclasses import replace

from mssolve.errors import InputError
from mssolve.formats import bulk, dialects, emoji, files, grids, links, mbf
from mssolve.formats.format import Options, Reading, Source
from mssolve.formats.sketch import Sketch
from mssolve.formats.text import Count, TextError, filled, lines_of

_OWN_READERS = ("mine", "java", "metasweeper", "mbf", *emoji.FORMATS, *links.FORMATS)
NAMES = tuple(sorted([*dialects.FORCED, *_OWN_READERS]))
_CONTROLS = [chr(code) for code in (*range(0x07), *range(0x0E, 0x1A))]


def read(source: Source, options: Options) -> Reading:
    text = source.text
    try:
        sketch = _sketch(source.data or text, text, options.format, options.count)
        options.check_size(sketch.rows, sketch.cols)
        game = sketch.game() if sketch.is_layout else None
    except TextError as error:
        line, column = text.count("\n", 0, error.at) + 1, error.at - text.rfind("\n", 0, error.at)
        raise InputError(error.cause, place={"line": line, "column": column}) from None
    found = re.finditer("X", sketch.cells)
    shown = tuple(divmod(match.start(), sketch.cols) for match in found)
    return replace(
        Reading.of(game) if game else Reading(sketch.position(), shown=shown),
        stated=sketch.stated,
        remarks=sketch.remarks,
        start=sketch.start,
        later=tuple(other.game() for other in sketch.later),
        format=sketch.format,
    )


def _sketch(data: str | bytes, text: str, format: str | None, given: Count | None) -> Sketch:
    """Try the dialects that announce themselves; anything else is a grid."""
    controls = [text.index(control) for control in _CONTROLS if control in text]
    if isinstance(data, bytes) and format in (None, "mbf"):
        is_damaged = controls and (format or len(data) < 4 or mbf.is_plausible(data))
        if is_damaged or mbf.is_whole(data):
            return mbf.read(data)
    if controls:
        raise TextError(min(controls), "this is binary data, and neither text nor an MBF file")
    bulk.check_bulk(text)
    if sketch := bulk.read_tall(text, format, given):
        return sketch
    lines = lines_of(text)
    rows = filled(lines)
    if not rows:
        raise TextError(0, "the input is empty")
    if format == "metasweeper" or (not format and files.is_metasweeper(rows)):
        return files.read_metasweeper(rows)
    if format in (None, *links.FORMATS) and (sketch := links.read(rows, format)):
        return sketch
    untitled = files.from_header(rows)
    if format in (None, "mbf") and (packed := mbf.from_hex(untitled, forced=bool(format))):
        return mbf.read(packed)
    if format in ("mbf", *links.FORMATS):
        raise TextError(rows[0].at, f"this is not in the {format} format")
    if format in ("mine", "java") or (not format and files.is_mine_file(untitled)):
        return files.read_mine_file(untitled, format)
    if format in (None, "kata") and files.is_kata(untitled):
        return files.read_kata(untitled)
    start = None if format in emoji.FORMATS else grids.find_list(text, rows)
    if start is not None and not grids.are_lists(untitled):
        return grids.read_list(text, start, format, given)
    return grids.read_typed(lines, format, given)
