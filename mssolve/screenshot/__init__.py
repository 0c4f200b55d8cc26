"""Read a board from a picture. The names here are light; `reader` needs NumPy and Pillow."""

from mssolve.screenshot.shot import PixelBox, Screenshot
from mssolve.screenshot.unsure import around_unsure, cover_unsure

__all__ = ["PixelBox", "Screenshot", "around_unsure", "cover_unsure"]
