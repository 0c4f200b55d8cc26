"""What befalls a real screenshot: it is cropped, or something lies over it."""

from collections.abc import Callable
from random import Random

from PIL import Image, ImageDraw, ImageFilter

from mssolve.formats.screenshot import PixelBox

from . import glyphs, scenes
from .sprites import BLACK, WHITE, any_colour, light_unevenly

# Outlines on a square of 20, as x,y.
POINTERS = {
    "arrow": "1,1 1,17 5,13 8,19 10,18 7,12 12,12",
    "dart": "1,1 3,19 8,13 16,12",
    "palm": "7,1 9,1 9,6 17,8 17,14 15,19 7,19 2,12 2,9 5,9 7,11",
    "cross": "9,1 11,1 11,9 19,9 19,11 11,11 11,19 9,19 9,11 1,11 1,9 9,9",
    "hand": "6,1 8,1 8,7 11,7 11,8 14,8 16,10 16,15 14,19 7,19 1,11 3,10 6,12",
    "beam": "2,1 8,1 8,2 5.5,2 5.5,18 8,18 8,19 2,19 2,18 4.5,18 4.5,2 2,2",
}

# Each takes a picture, its grid's box and a cell's side, and gives the new picture and box.
Framed = tuple[Image.Image, PixelBox]
Spoiler = Callable[[Image.Image, PixelBox, float, Random], Framed]


def pointer(shape: str, height: int, *, is_white: bool = True) -> Image.Image:
    mask = Image.new("L", (100, 100))
    corners = [tuple(5 * float(n) for n in at.split(",")) for at in POINTERS[shape].split()]
    ImageDraw.Draw(mask).polygon(corners, 255)
    fill, rim = (WHITE, BLACK) if is_white else (BLACK, WHITE)
    sprite = Image.new("RGB", mask.size, rim)
    sprite.paste(fill, mask=mask)
    sprite.putalpha(mask.filter(ImageFilter.MaxFilter(9)))
    return sprite.resize((height, height), Image.Resampling.BOX)


def _somewhere(box: PixelBox, rng: Random) -> tuple[int, int]:
    return round(rng.uniform(box.left, box.right)), round(rng.uniform(box.top, box.bottom))


def pointed(image: Image.Image, box: PixelBox, side: float, rng: Random) -> Framed:
    """With a mouse pointer, on the board or else over its counter."""
    height, image = max(12, round(side * rng.uniform(0.5, 2))), image.copy()
    sprite = pointer(rng.choice(list(POINTERS)), height, is_white=rng.random() < 0.6)
    header = PixelBox(box.left, box.top - 2 * side, box.left + 0.4 * box.width, box.top)
    x, y = _somewhere(box if rng.random() < 0.8 else header, rng)
    image.paste(sprite, (x - height // 3, y - height // 2), sprite)
    return image, box


def marked(image: Image.Image, box: PixelBox, side: float, rng: Random) -> Framed:
    """With a tooltip, a ring, a stroke or an empty window."""
    image, (x, y), kind = image.copy(), _somewhere(box, rng), rng.randrange(4)
    pen, ink = ImageDraw.Draw(image), rng.choice([(255, 0, 0), BLACK, any_colour(rng)])
    width, reach = max(2, round(side / 10)), side * rng.uniform(0.4, 1.5)
    if kind == 0:
        text, face = scenes.words(rng, 2), glyphs.font("", round(side * 0.6) + 4)
        left, top, right, bottom = pen.textbbox((x, y), text, face)
        pen.rectangle((left - 4, top - 4, right + 4, bottom + 4), (255, 255, 225), BLACK)
        pen.text((x, y), text, BLACK, face)
    elif kind == 1:
        pen.circle((x, y), reach, outline=ink, width=width)
    elif kind == 2:
        pen.rectangle((x, y, x + 4 * reach, y + 3 * reach), rng.choice([WHITE, ink]), BLACK)
    else:
        pen.line((x, y, x + reach * rng.uniform(-2, 2), y + reach * rng.uniform(-2, 2)), ink, width)
    return image, box


def photographed(image: Image.Image, rng: Random) -> Image.Image:
    """A page on a table: turned, seen from one side, unevenly lit and a little out of focus."""
    table, (width, height) = any_colour(rng), image.size
    page = image.rotate(rng.uniform(-7, 7), Image.Resampling.BICUBIC, True, fillcolor=table)
    tilt = [rng.uniform(-0.1, 0.1) / side for side in (width, height)]
    mapping = (1.1, 0, -0.05 * width, 0, 1.1, -0.05 * height, *tilt)
    photo = page.transform(
        page.size, Image.Transform.PERSPECTIVE, mapping, Image.Resampling.BICUBIC, fillcolor=table
    )
    light_unevenly(photo, rng.uniform(0, 0.35), rng)
    return scenes.compressed(photo.filter(ImageFilter.GaussianBlur(rng.random())), 85)


def _cuts(image: Image.Image, box: PixelBox, side: float, sides: int, rng: Random) -> list[int]:
    """What stays in view. A cut is on a grid line, a few pixels off one, or through a cell."""
    view = [0, 0, *image.size]
    for at in rng.sample(range(4), sides):
        length = (box.width, box.height)[at % 2]
        cells = round(length / side)
        depth = rng.randint(0, max(1, (cells - 4) // 2)) * length / cells
        depth += rng.choice([0, rng.uniform(-4, 4), side * rng.uniform(-0.5, 0.5)])
        view[at] = round(box[at] + (depth if at < 2 else -depth))
        view[at] = min(max(view[at], 0), image.size[at % 2])
    return view


def cropped(image: Image.Image, box: PixelBox, side: float, rng: Random) -> Framed:
    x, y, *ends = _cuts(image, box, side, rng.choice([1, 1, 1, 2, 3, 4]), rng)
    moved = PixelBox(box.left - x, box.top - y, box.right - x, box.bottom - y)
    return image.crop((x, y, *ends)), moved


def hidden(image: Image.Image, box: PixelBox, side: float, rng: Random) -> Framed:
    """With another window over one side, or scrolled out of its own."""
    view = _cuts(image, box, side, 1, rng)
    over = scenes.clutter(image.size, round(side), rng.choice([0, 8]), rng)
    over.paste(image.crop(view), view[:2])
    return over, box


SPOILERS: list[Spoiler] = [pointed, marked, cropped, hidden]
