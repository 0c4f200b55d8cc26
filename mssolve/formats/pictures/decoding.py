"""From a picture's file to its pixels."""

import warnings
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO

from PIL import Image, ImageOps
from PIL.PngImagePlugin import PngImageFile

from mssolve.formats.screenshot import DECODED, MAX_PIXELS
from mssolve.model.errors import InputError, Remedy

_KINDS = ("PNG", "JPEG", "BMP", "GIF", "WEBP")
_TOO_LARGE = f"the picture is past the limit of {MAX_PIXELS // 10**6} million pixels"


def decode(data: bytes) -> Image.Image:
    """Upright and in RGB. Of an animation, the first frame."""
    with refusing_damage():
        if DECODED and data in DECODED:
            size, pixels = DECODED[data]
            _check_size(*size)
            return Image.frombytes("RGB", size, pixels, "raw", "RGBX")
        if data.startswith(b"\x89PNG"):  # `Image.open` would first load four other decoders
            return upright(PngImageFile(BytesIO(b"".join(_needed_chunks(data)))))
        return upright(Image.open(BytesIO(data), formats=_KINDS))


def upright(image: Image.Image) -> Image.Image:
    _check_size(*image.size)
    image.load()
    with suppress(Exception):  # damaged metadata makes Pillow fail in any way
        ImageOps.exif_transpose(image, in_place=True)
    if image.mode == "I;16":
        image = image.point(lambda level: level / 256)
    return image if image.mode == "RGB" else image.convert("RGB")


def _check_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise Image.DecompressionBombError


@contextmanager
def refusing_damage() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Image.DecompressionBombError:
        raise InputError(_TOO_LARGE, remedies=[Remedy("Crop it to the board.")]) from None
    except (InputError, MemoryError):
        raise
    except Exception:  # and so does a damaged picture
        cause = "the picture is cut off or damaged, or is not a PNG, JPEG, WebP, BMP or GIF"
        raise InputError(cause, remedies=[Remedy("Take or save the screenshot again.")]) from None


def _needed_chunks(png: bytes) -> Iterator[bytes]:
    """Pillow gives up on a PNG for a fault in any note before its pixels. Only the turn matters."""
    yield png[: (at := 8)]
    while (kind := png[at + 4 : at + 8]).isalpha() and kind != b"IDAT":
        chunk = png[at : (at := at + 12 + int.from_bytes(png[at : at + 4]))]
        is_whole = zlib.crc32(chunk[4:-4]) == int.from_bytes(chunk[-4:])
        if kind[:1].isupper() or (kind == b"eXIf" and is_whole):
            yield chunk
    yield png[at:]
