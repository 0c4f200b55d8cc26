"""Fit the network that reads counters: python -m training.screenshots.fit_lettering"""

import re
from random import Random
from string import ascii_lowercase

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageOps

from mssolve.formats.pictures.lettering import LAYERS, PADDING, SIGNS, Line, lamp_ink, strip_of
from mssolve.formats.screenshot import PixelBox

from . import glyphs, scenes
from .sprites import Colour, any_colour, contrasting

LINES, STEPS, BATCH = 90_000, 14_000, 32
_LABELS = (
    "Mines", "Mines", "Mines left", "Mines remaining", "Remaining mines", "Bombs", "Bombs left",
    "Flags", "Flags left", "Flags remaining", "Minas", "Time", "Timer", "Score", "Moves", "Best",
    "Marked", "Cells left", "Total", "Rows", "Size", "Lives",
)  # fmt: skip
Example = tuple[np.ndarray, str]


def _number(rng: Random) -> str:
    return "".join(rng.choices("0123456789", k=rng.choice([1, 2, 2, 3])))


def _lamps(rng: Random) -> tuple[Image.Image, PixelBox, str]:
    text = rng.choice("0000123456789-") + f"{rng.randrange(100):02}"
    display = scenes.lamps(text, rng.choice([23, 23, 35, 46]), rng)
    lit = display.getchannel("R").point(lambda level: 255 * (level > 150)).getbbox()
    frame = (rng.choice([192, 192, 75, rng.randrange(256)]),) * 3
    image = ImageOps.expand(ImageOps.expand(display, rng.randint(0, 3)), 30, frame)
    shift = (image.width - display.width) // 2
    return image, PixelBox(*(side + shift for side in lit)), text


def _word(rng: Random) -> str:
    letters = "".join(rng.choices(ascii_lowercase + "aeiost", k=rng.randint(2, 7))).title()
    word = rng.choice([rng.choice(_LABELS), rng.choice(_LABELS), letters, scenes.words(rng, 1)[:7]])
    return rng.choice([word, word, word, word.title(), word.lower(), word.upper()])


def _segments(rng: Random) -> tuple[Image.Image, PixelBox, str]:
    text = _number(rng)
    image = ImageOps.expand(glyphs.segments(text, rng.choice([16, 23, 46]), rng)[0], 40)
    image = image.resize((round(image.width * rng.uniform(0.85, 1.25)), image.height))
    return image.convert("RGB"), PixelBox(*image.getbbox()), text


def _icon(size: int, ink: Colour, rng: Random) -> tuple[Image.Image, str]:
    """A picture that may stand before a number, and its sign."""
    kind = rng.choice(["flag", "flag", "mine", "clock"])
    cloth, pole = glyphs.flag(rng)
    drawn = {"flag": ImageChops.lighter(cloth, pole), "mine": glyphs.star(rng)}
    mask = rng.choice([drawn.get(kind, glyphs.cross(rng)), *glyphs.icons(kind)])
    icon = Image.new("RGB", mask.size, rng.choice([ink, ink, any_colour(rng), (230, 30, 20)]))
    icon.putalpha(mask)
    icon = rng.choice([icon, rng.choice(glyphs.emoji(kind)[3:7] or [icon])])
    side = round(size * rng.uniform(1, 1.7))
    return icon.resize((side, side), Image.Resampling.BOX), "⚑" if kind == "flag" else "#"


def _printed(rng: Random) -> tuple[Image.Image, PixelBox, str]:
    a, b, word = _number(rng), _number(rng), _word(rng)
    forms = [
        a,
        a,
        a,
        a,
        f"-{a}",
        f"{a}/{b}",
        f"{a} / {b}",
        f"{a}:{b}",
        f"{a} {b}",
        f"{a}s",
        f"{a}%",
    ]
    forms += [f"{word}: {a}", f"{word}: {a}", f"{word}:{a}", f"{word} {a}", f"{a} {word}", word]
    text, size = rng.choice(forms), rng.choice([10, 12, 13, 15, 18, 24, 32])
    face, paper = glyphs.font(rng.choice(glyphs.fonts()), size), any_colour(rng)
    ink = contrasting(rng, paper, least=70)
    image = Image.new("RGB", (round(face.getlength(text)) + 5 * size, 3 * size), paper)
    pen, start, has_icon = ImageDraw.Draw(image), 3.5 * size, rng.random() < 0.2
    if not has_icon and rng.random() < 0.2:  # a frame close by
        right = start - size * rng.uniform(0.2, 0.6)
        shape = rng.choice([pen.ellipse, pen.rectangle])
        shape((right - size, size * rng.uniform(0.5, 1), right, size * 2.4), any_colour(rng), ink)
    pen.text((start, size), text, ink, face)
    left, _, right, _ = pen.textbbox((start, size), text, face)
    _, top, _, bottom = pen.textbbox((start, size), "8", face)
    left += face.getlength("-") * text.startswith("-") + rng.uniform(0, 0.1) * size
    if has_icon:
        icon, sign = _icon(size, ink, rng)
        left = start - icon.width - size * rng.uniform(0, 0.6)
        middle = (top + bottom - icon.height) / 2 + size * rng.gauss(0, 0.08)
        image.paste(icon, (round(left), round(middle)), icon)
        text = sign + text
    elif rng.random() < 0.06:  # an icon, or the paper between letters taken for ink
        mask = rng.choice([*glyphs.icons("other"), glyphs.mine(rng, spikes=8)[0], None, None])
        if mask:
            image.paste(paper, (0, 0, *image.size))
            mask = mask.crop(mask.getbbox()).resize(
                (rng.randint(size // 2, size), round(bottom - top))
            )
            image.paste(ink, (round(left), round(top)), mask)
            right = left + mask.width
        else:
            ink, paper = paper, ink
        text = "#"
    is_dark = np.dot(np.subtract(ink, paper), (0.3, 0.6, 0.1)) < 0
    return ImageOps.invert(image) if is_dark else image, PixelBox(left, top, right, bottom), text


def example(seed: int) -> Example:
    rng = Random(seed)
    [draw] = rng.choices([_lamps, _segments, _printed], [16, 5, 79])
    (image, box, text), is_lamps = draw(rng), draw is _lamps
    if rng.random() < 0.6:
        least = (7 if draw is _printed else 13) / (box.bottom - box.top)
        image, box = scenes.zoomed(image, box, least * rng.uniform(1, 2.2), rng)
    if rng.random() < 0.4:
        image = scenes.compressed(image, rng.randint(65, 92))
    box = PixelBox(*(side + rng.gauss(0, 0.035) * (box.bottom - box.top) for side in box))
    ink = lamp_ink(image) if is_lamps else image.convert("L")
    return strip_of(Line(box, ink)), re.sub(r"[^-\d/: ⚑a-z]", "#", text.lower())


def main() -> None:
    import torch

    from .fitting import build, fit, store

    examples = sorted(map(example, range(LINES)), key=lambda each: each[0].shape[1])
    network, rng = build(LAYERS, 1), Random(0)

    def loss_of_batch() -> torch.Tensor:
        first = rng.randrange(-1000, LINES - 1000)  # lines of like length need little padding
        strips, texts = zip(*rng.sample(examples[max(0, first) : first + 2000], BATCH), strict=True)
        widths = [strip.shape[1] for strip in strips]
        padded = [np.pad(strip, ((0, 0), (0, max(widths) - strip.shape[1]))) for strip in strips]
        chances = network(torch.from_numpy(np.stack(padded))[:, None])[:, :, 0].log_softmax(1)
        return torch.nn.functional.ctc_loss(
            chances.permute(2, 0, 1),
            torch.tensor([SIGNS.index(sign) for sign in "".join(texts)]),
            [width // 2 - PADDING for width in widths],
            [len(text) for text in texts],
            zero_infinity=True,
        )

    fit(network, loss_of_batch, STEPS, 8e-3)
    store(network, "lettering")


if __name__ == "__main__":
    main()
