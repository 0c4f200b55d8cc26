"""Screenshots as a format, and the clipboard."""

import re
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from mssolve.formats.excerpt import Count
from mssolve.formats.format import Format, Options, Reading, Source
from mssolve.formats.screenshot import PixelBox, Screenshot
from mssolve.model import Cell
from mssolve.model.errors import InputError, Remedy
from mssolve.model.grid import SIDES
from mssolve.model.words import counted, listing

if TYPE_CHECKING:
    from PIL.Image import Image

    from mssolve.formats.pictures.reader import Seen

_MOST_NAMED = 8

# A BMP's two letters could begin a text, so the size of its header is looked at too.
_SIGNATURE = re.compile(
    rb"\0\0..ftyp(?:avif|hei[cx]|mif1)|"  # so that these are refused as pictures
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|BM.{12}[\x0c\x28\x34\x38\x40\x6c\x7c]\0\0\0",
    re.DOTALL,
)


def clipboard() -> bytes | Path:
    """The picture on the clipboard, or the file that was copied to it."""
    from PIL import ImageGrab, UnidentifiedImageError

    from mssolve.formats.pictures.decoding import refusing_damage, upright

    with refusing_damage():
        try:
            held = ImageGrab.grabclipboard()
        except UnidentifiedImageError:  # xclip hands over text when it is asked for a picture
            held = None
        except (ChildProcessError, NotImplementedError) as error:
            save = Remedy("Save the screenshot as a file, and give that.")
            raise InputError(f"cannot read the clipboard: {error}", remedies=[save]) from None
        if not held:
            copy = Remedy("Copy a screenshot first: Win+Shift+S, or Cmd+Ctrl+Shift+4 on a Mac.")
            paste = Remedy("If it holds a board as text, give - as FILE and paste it.")
            raise InputError("there is no picture on the clipboard", remedies=[copy, paste])
        if isinstance(held, list):
            return Path(held[0])
        image, file = upright(held), BytesIO()
    image.save(file, "PNG", compress_level=1, icc_profile=None)
    return file.getvalue()


def _read(source: Source, options: Options) -> Reading:
    from mssolve.formats.pictures.decoding import decode

    return read_image(decode(source.data), options)


def read_image(image: "Image", options: Options) -> Reading:
    """`image` is in RGB. NumPy loads only now, so that a bad file is refused at once."""
    from mssolve.formats.pictures.reader import read_board

    if options.size:
        options.check_size(*options.size)
    seen, others = read_board(image, PixelBox(*options.box) if options.box else None, options.size)
    position = seen.position
    remarks, hints = (
        [f"the grid at {seen.box}" + " once straightened" * (seen.image is not image)],
        [],
    )
    if others:
        remarks[0] += f", the clearest and largest of {len(others) + 1} boards"
        hints += [Remedy("takes another board", "box", str(box)) for box in others]
    if position.unsure:
        remarks.append(_doubts(sorted(position.unsure)))
    if not options.size and (edges := [side for side in SIDES if side in position.unsure_edges]):
        advice = f"says that it ends at the {listing(edges)}, if the whole board is in view"
        hints.append(Remedy(advice, "size", f"{position.rows}x{position.cols}"))
    count, why_no_count = _count(seen)
    return Reading(
        position,
        stated=count,
        why_no_count=why_no_count,
        likeliest=replace(seen.likeliest, known_mines=position.known_mines),
        misread=seen.misread,
        are_flags_sure=seen.are_flags_sure,
        screenshot=Screenshot(seen.image, seen.box, position.rows, position.cols),
        wrong_flags=seen.wrong_flags,
        remarks=tuple(remarks),
        hints=tuple(hints),
    )


def _count(seen: "Seen") -> tuple[Count | None, str]:
    """What the counter says, or why it says nothing. One that no layout fits was misread."""
    from mssolve.solver.possible import is_impossible

    if not (counter := seen.counter):
        return None, "found no counter that is plain to read"

    def fits(total: int) -> bool:
        if seen.position.unsure_edges:
            return True
        is_in_range = 0 <= total <= len(seen.position.cells)
        return is_in_range and not is_impossible(replace(seen.position.facts, mines=total))

    if counter.may_be_total and fits(counter.number):
        return None, f"the counter's {counter.number} may be the total or the mines left"
    if (counter.is_total or seen.are_flags_sure) and not fits(total := counter.total(seen.flags)):
        return None, f"no layout has the {total} that the counter seems to give"
    return Count(counter.number, is_left=not counter.is_total), ""


def _doubts(unsure: list[Cell]) -> str:
    named = " ".join(map(str, unsure[:_MOST_NAMED])) + " ..." * (len(unsure) > _MOST_NAMED)
    return f"with {counted(len(unsure), 'unsure cell')} taken as covered: {named}"


ROW = Format(
    "screenshot", lambda source: bool(_SIGNATURE.match(source.data)), _read, takes=("box", "size")
)
