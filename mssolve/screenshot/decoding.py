"""From a picture's file to its pixels."""

import warnings
from io import BytesIO

from PIL import Image, ImageOps

from mssolve.errors import InputError, Remedy

MAX_PIXELS = 50_000_000  # an 8K screen has 33 million
_KINDS = ("PNG", "JPEG", "BMP", "GIF", "WEBP")
_TOO_LARGE = f"the picture is past the limit of {MAX_PIXELS // 10**6} million pixels"


def decode(data: bytes) -> Image.Image:
    """Upright and in RGB. Of an animation, the first frame."""
    try:
        with warnings.catch_warnings(action="ignore"):
            image: Image.Image = Image.open(BytesIO(data), formats=_KINDS)
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            ImageOps.exif_transpose(image, in_place=True)
            if image.mode == "I;16":
                image = image.point(lambda level: level / 256)
            return image if image.mode == "RGB" else image.convert("RGB")
    except Image.DecompressionBombError:
        raise InputError(_TOO_LARGE, remedies=[Remedy("Crop it to the board.")]) from None
    except (OSError, SyntaxError, ValueError, EOFError):
        cause = "the picture is cut off or damaged, or is not a PNG, JPEG, WebP, BMP or GIF"
        raise InputError(cause, remedies=[Remedy("Take or save the screenshot again.")]) from None
