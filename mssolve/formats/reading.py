"""Recognise the dialect, read it, and settle the number of mines."""

from dataclasses import dataclass, replace

from mssolve.board import FLAG, Position
from mssolve.errors import InputError
from mssolve.formats import bulk, dialects, emoji, files, grids, links, mbf
from mssolve.formats.sketch import Sketch
from mssolve.formats.text import Count, TextError, decode, filled, lines_of, quote
from mssolve.game import Game
from mssolve.grid import MAX_CELLS
from mssolve.rules import PRESETS
from mssolve.words import counted

MAX_BYTES = 64 * 2**20

_OWN_READERS = ("mine", "java", "metasweeper", "mbf", *emoji.FORMATS, *links.FORMATS)
READ_FORMATS = tuple(sorted([*dialects.FORCED, *_OWN_READERS]))
_CONTROLS = [chr(code) for code in (*range(0x07), *range(0x0E, 0x1A))]
_NAMES = {"grid": "a hand-typed grid"}

GOOD_BOARD = """
A board looks like this (. covered, 0-8 opened, F flag):
  mines: 2
  001F
  002.
  001."""


@dataclass(frozen=True, slots=True)
class Reading:
    """A board as it was read. `game` is set if the input says where the mines are."""

    position: Position
    game: Game | None
    format: str
    summary: str  # one line: the dialect, the size, the total and where that came from
    later: tuple[Game, ...] = ()  # the other fields of a kata file


def parse(
    text: str | bytes,
    mines: int | None = None,
    *,
    mines_left: int | None = None,
    format: str | None = None,
) -> Position:
    """The position in `text`, in any known dialect, or in the one that `format` names.

    `mines` (the total) or `mines_left` (the game's counter) overrides a count in the text. With no
    count at all, a board of a preset's size gets that preset's total. A layout's mines stay hidden.

    >>> parse("1 2 1\\n? ? ?", mines=2).lines()
    ['121', '...']
    """
    return read(text, mines=mines, mines_left=mines_left, format=format).position


def read(
    data: str | bytes,
    *,
    mines: int | None = None,
    mines_left: int | None = None,
    format: str | None = None,
) -> Reading:
    """Like `parse`, but also gives the layout, if there is one, and says what was read."""
    if format is not None and format not in READ_FORMATS:
        raise InputError(f"unknown format {quote(format)}: choose from {', '.join(READ_FORMATS)}")
    if len(data) > MAX_BYTES:
        raise InputError(f"the input is past the limit of {MAX_BYTES >> 20} MB")
    given = _given_count(mines, mines_left)
    text = decode(data)
    try:
        return _settle(_sketch(data, text, format, given), given)
    except TextError as error:
        line, column = text.count("\n", 0, error.at) + 1, error.at - text.rfind("\n", 0, error.at)
        raise InputError(f"line {line}, column {column}: {error}{GOOD_BOARD}") from None
    except mbf.MbfError as error:
        raise InputError(f"{error}{GOOD_BOARD}") from None


def _given_count(mines: int | None, mines_left: int | None) -> Count | None:
    if mines is None:
        return None if mines_left is None else Count(mines_left, is_left=True)
    if mines_left is not None:
        raise InputError("give the total (--mines) or the counter (--mines-left), not both")
    return Count(mines)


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


def _settle(sketch: Sketch, given: Count | None) -> Reading:
    game = sketch.game() if sketch.is_layout else None
    position = game.position if game and not game.exploded else sketch.position()
    if "X" in sketch.cells:
        sketch = sketch.remark("a lost game, whose shown mines count as flags")
    total, origin = _total(position, given, sketch.stated)
    if game:
        if (given or sketch.stated) and total != game.layout.mines:
            held = counted(game.layout.mines, "mine")
            raise InputError(f"this layout holds {held}, not {total} ({origin})")
        total, origin = game.layout.mines, "counted in the layout"
    remarks = f" ({', '.join(sketch.remarks)})" if sketch.remarks else ""
    count = "no mine total" if total is None else f"{counted(total, 'mine')} ({origin})"
    name = _NAMES.get(sketch.format, sketch.format)
    summary = f"Read as {name}{remarks}: {sketch.rows}x{sketch.cols}, {count}"
    later = tuple(other.game() for other in sketch.later)
    return Reading(replace(position, mines=total), game, sketch.format, summary, later)


def _total(position: Position, given: Count | None, stated: Count | None) -> tuple[int | None, str]:
    if count := given or stated:
        origin = "as given" if given else "from the input"
        total, flags = count.mines, position.cells.count(FLAG)
        if count.counter not in (None, total - flags):
            raise InputError(
                f"{counted(total, 'mine')} less {counted(flags, 'flag')} is not the "
                f"{count.counter} left that the input gives: choose with --mines or --mines-left"
            )
        if count.is_left:
            total, origin = total + flags, f"{total} left {origin}, and {counted(flags, 'flag')}"
        if not 0 <= total <= MAX_CELLS:
            raise InputError(f"the number of mines must be 0 to {MAX_CELLS:,} ({origin})")
        return total, origin
    for name, (rows, cols, mines) in PRESETS.items():
        if (rows, cols) == (position.rows, position.cols):
            return mines, f"assumed from the {name} size; --mines sets another"
    return None, ""
