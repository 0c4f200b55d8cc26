"""Read a board from a picture. Only `shot` is light to import: the rest needs NumPy and Pillow."""

from mssolve.screenshot.shot import PixelBox, Screenshot

__all__ = ["PixelBox", "Screenshot"]
