"""Screenshots as a format, and the clipboard."""

import re
from io import BytesIO
from pathlib import Path

from mssolve.errors import InputError, Remedy
from mssolve.formats.format import Format, Options, Reading, Source

# A BMP's two letters could begin a text, so the size of its header is looked at too.
_SIGNATURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|BM.{12}[\x0c\x28\x34\x38\x40\x6c\x7c]\0\0\0",
    re.DOTALL,
)


def clipboard() -> bytes | Path:
    """The picture on the clipboard, or the file that was copied to it."""
    from PIL import ImageGrab

    save = Remedy("Save the screenshot as a file, and give that.")
    try:
        held = ImageGrab.grabclipboard()
    except (OSError, NotImplementedError) as error:
        raise InputError(f"cannot read the clipboard: {error}".strip(), remedies=[save]) from None
    if not held:
        copy = Remedy("Copy a screenshot first: Win+Shift+S, or Cmd+Ctrl+Shift+4 on a Mac.")
        raise InputError("there is no picture on the clipboard", remedies=[copy])
    if isinstance(held, list):
        return Path(held[0])
    file = BytesIO()
    held.convert("RGB").save(file, "PNG", compress_level=1)
    return file.getvalue()


def _read(source: Source, options: Options) -> Reading:
    raise InputError("screenshots cannot be read yet")


ROW = Format(
    "screenshot", lambda source: bool(_SIGNATURE.match(source.data)), _read, takes=("box", "size")
)
