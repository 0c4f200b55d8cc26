"""Families of skins. Each is drawn afresh with its colours and shapes varied."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from . import glyphs
from .sprites import BLACK, WHITE, Colour, Face, Skin, any_colour, contrasting, mixed, near


def colours(text: str) -> list[Colour]:
    return [tuple(bytes.fromhex(word)) for word in text.split()]


CLASSIC = colours("0000ff 008000 ff0000 000080 800000 008080 000000 808080")
_NIGHT = colours("7cc7ff 66c266 ff7788 ee88ff ddaa22 66cccc 999999 d0d8e0")
_LAWN = colours("1976d2 388e3c d32f2f 7b1fa2 ff8f00 0097a7 424242 9e9e9e")
_GLASS = colours("4050be 1e6900 aa0505 010182 7c0000 057a7d aa0505 aa0505")
_MODERN = colours("18b0d8 709020 d01860 1850c0 b01818 208040 702090 905010")
RED = (240, 20, 10)
_BOLD = ("Bold", "Black", "Heavy", "Demi")


def grey_of(level: float) -> Colour:
    return (round(level),) * 3


def classic(rng: Random) -> Skin:
    """Bevelled grey squares with blocky digits."""
    grey, dark = (
        grey_of(rng.uniform(180, 204)),
        grey_of(rng.choice([128, 123, rng.uniform(0, 150)])),
    )
    line = rng.choice([1 / 16, 1 / 16, 1 / 24, 1 / 12])
    covered = Face(grey, bevel=rng.choice([1 / 8, 1 / 8, 1 / 8, 1 / 10, 1 / 16]), dark=dark)
    if rng.random() < 0.2:
        covered = replace(covered, line=line, line_colour=rng.choice([dark, BLACK]))
    opened = Face(near(rng, grey, 1), line=line, line_colour=rng.choice([dark] * 5 + [BLACK]))
    inks = CLASSIC if rng.random() < 0.75 else [near(rng, grey_of(128), 200) for _ in range(8)]
    return Skin(
        covered, opened, inks, grey,
        font=None if rng.random() < 0.8 else rng.choice(glyphs.fonts(*_BOLD)),
        digit_height=rng.uniform(0.56, 0.7), side=rng.choice([16, 16, 24, 32]),
        classic_flag=True, header="lamps",
    )  # fmt: skip


def night(rng: Random) -> Skin:
    """The same, dark or tinted."""
    fill = near(rng, (76, 84, 92), 10) if rng.random() < 0.6 else contrasting(rng, BLACK)
    ground = mixed(fill, BLACK, rng.uniform(0, 0.3))
    light = mixed(fill, WHITE, rng.uniform(0.15, 0.5))
    dark = mixed(ground, BLACK, rng.uniform(0.25, 0.6))
    skin = classic(rng)
    return replace(
        skin,
        covered=replace(skin.covered, fill=fill, light=light, dark=dark, line=0),
        opened=replace(skin.opened, fill=ground, line_colour=dark),
        inks=_NIGHT if sum(fill) < 400 else CLASSIC, page=fill,
        cloth=near(rng, (245, 80, 80), 20), pole=rng.choice([grey_of(215), grey_of(215), BLACK]),
    )  # fmt: skip


def buttons(rng: Random) -> Skin:
    """Outlined buttons over faint lines, as in KMines and in games made of a toolkit's widgets."""
    ground = near(rng, grey_of(rng.uniform(160, 240)), 6)
    covered = Face(
        mixed(ground, WHITE, rng.uniform(0, 0.6)), gap=rng.uniform(0.01, 0.06), line_colour=ground,
        radius=rng.uniform(0, 0.12), outline=mixed(ground, BLACK, rng.uniform(0.1, 0.5)),
        slope=rng.uniform(0, 0.2), bevel=rng.choice([0, 0.1]), dark=ground,
    )  # fmt: skip
    line = mixed(ground, rng.choice([BLACK, BLACK, WHITE]), rng.uniform(0.05, 0.25))
    return Skin(
        covered, Face(ground, line=0.035, line_colour=line), CLASSIC[:2] + rng.sample(_LAWN, 6),
        mixed(ground, BLACK, rng.uniform(0, 0.3)), rng.choice(glyphs.fonts(*_BOLD)),
        rng.uniform(0.45, 0.75), cloth=near(rng, (200, 30, 30), 40), header="fraction",
        sweep=rng.uniform(0, 0.12),
    )  # fmt: skip


def pale(rng: Random) -> Skin:
    """Thin bevels on near white, as in Tatham's puzzles."""
    level = rng.uniform(200, 236)
    dark = grey_of(level * rng.uniform(0.62, 0.8))
    return Skin(
        Face(grey_of(level), bevel=rng.uniform(0.07, 0.12), dark=dark),
        Face(grey_of(level * 0.95), line=rng.uniform(0.03, 0.055), line_colour=dark),
        CLASSIC, grey_of(level), rng.choice(glyphs.fonts(*_BOLD)), rng.uniform(0.55, 0.7),
        side=rng.choice([20, 32]), classic_flag=True, header="fraction",
    )  # fmt: skip


def lawn(rng: Random) -> Skin:
    """A faint checkerboard without lines, as in Google's game."""
    grass, sand = near(rng, (170, 215, 81), 8), near(rng, (229, 194, 159), 8)
    if rng.random() < 0.2:
        grass, sand = (contrasting(rng, BLACK, least=110) for _ in range(2))
    names = rng.choice([("Roboto-Bold", "Roboto-Black"), ("Serif-Bold", "Roman-Bold"), _BOLD])
    red = near(rng, (238, 54, 7), 12)
    return Skin(
        Face(grass, checker=rng.uniform(0.025, 0.05)), Face(sand, checker=rng.uniform(0.035, 0.07)),
        _LAWN, near(rng, (74, 117, 44), 8), rng.choice(glyphs.fonts(*names)),
        rng.uniform(0.48, 0.64),
        side=rng.choice([25, 30, 45]), cloth=red, pole=mixed(red, BLACK, 0.08), spikes=0,
        shore=mixed(grass, BLACK, 0.2), framed=False, header="plain",
    )  # fmt: skip


def glass(rng: Random) -> Skin:
    """Glossy tiles between dark lines under a sweep of light, as in Windows 7."""
    fill = near(
        rng,
        rng.choice(
            [(80, 125, 225), (60, 80, 200), (110, 170, 245), (160, 200, 250), (80, 170, 60)]
        ),
        20,
    )
    line, gap = near(rng, (25, 30, 50), 20), rng.uniform(0.03, 0.07)
    ground = near(rng, rng.choice([(200, 212, 235)] * 3 + [(205, 220, 170)]), 12)
    covered = Face(
        fill, gap=gap, radius=rng.uniform(0, 0.1), line_colour=line, bevel=rng.uniform(0.04, 0.12),
        light=mixed(fill, WHITE, rng.uniform(0.1, 0.6)),
        dark=mixed(fill, BLACK, rng.uniform(0, 0.4)),
        slope=rng.uniform(0, 0.4), glow=rng.uniform(-0.2, 0.2),
    )  # fmt: skip
    opened = Face(
        ground, gap=gap * rng.uniform(0.5, 1), line_colour=mixed(line, ground, rng.uniform(0, 0.4)),
        slope=rng.uniform(-0.1, 0.1), glow=rng.uniform(0, 0.15),
    )  # fmt: skip
    return Skin(
        covered, opened, _GLASS, near(rng, (175, 188, 210), 20), rng.choice(glyphs.fonts(*_BOLD)),
        rng.uniform(0.58, 0.74), side=rng.choice([18, 21, 36]), classic_flag=rng.random() < 0.7,
        pole=near(rng, grey_of(225), 25), ball_is_covered=True,
        ball=mixed(grey_of(rng.uniform(20, 170)), fill, rng.uniform(0, 0.45)),
        sweep=rng.uniform(0.1, 0.45), shadow=rng.uniform(0, 0.5), header="plain",
    )  # fmt: skip


def modern(rng: Random) -> Skin:
    """Rounded, shaded tiles on a dark table, as in Microsoft's current game."""
    table = near(rng, (45, 50, 56), 25)
    fill = near(rng, (105, 185, 255), 25) if rng.random() < 0.75 else any_colour(rng)
    covered = Face(
        fill, gap=rng.uniform(0.02, 0.07), radius=rng.uniform(0.03, 0.12),
        line_colour=mixed(table, BLACK, rng.random()), glow=rng.uniform(0, 0.3),
        slope=rng.uniform(-0.2, 0.2), bevel=rng.choice([0, 0.04]),
        light=mixed(fill, WHITE, 0.3), dark=mixed(fill, rng.choice([WHITE, BLACK]), 0.3),
    )  # fmt: skip
    opened = replace(
        covered, fill=near(rng, grey_of(250), 5), glow=rng.uniform(0, 0.4), bevel=0, slope=0
    )
    red = near(rng, (200, 20, 20), 30)
    return Skin(
        covered, opened, _MODERN, table, rng.choice(glyphs.fonts("Bold", "Semibold", "Medium")),
        rng.uniform(0.36, 0.6), cloth=red, pole=mixed(red, BLACK, rng.random()),
        flagged=near(rng, (250, 200, 70), 25) if rng.random() < 0.8 else None,
        sweep=rng.uniform(0, 0.4), framed=False, header="plain",
    )  # fmt: skip


def flat(rng: Random) -> Skin:
    """Plain tiles with gaps and one ink or several, as in GNOME Mines and on phones."""
    is_dark = rng.random() < 0.4
    page = near(rng, grey_of(rng.uniform(10, 60) if is_dark else rng.uniform(235, 255)), 5)
    far = WHITE if is_dark else BLACK
    ground = mixed(page, far, rng.choice([0, 1, 1, 1]) * rng.uniform(0.04, 0.16))
    fill = mixed(page, far, rng.uniform(0.03, 0.8)) if rng.random() < 0.65 else any_colour(rng)
    fill = contrasting(rng, ground, fill, least=10)
    shape = Face(fill, gap=rng.uniform(0.015, 0.08), radius=rng.uniform(0, 0.2), line_colour=page)
    opened = replace(shape, fill=ground)
    if ground == page:
        opened = replace(
            opened, gap=0.02, radius=0, line_colour=mixed(page, far, rng.uniform(0.08, 0.3))
        )
    ink = contrasting(rng, fill, grey=True)
    inks = rng.choice([[mixed(page, far, 0.8)] * 8, _NIGHT if is_dark else _LAWN, None])
    return Skin(
        shape, opened, inks or [contrasting(rng, ground) for _ in range(8)], page,
        rng.choice(glyphs.fonts()), 0.25 + 0.33 * rng.random() ** 1.3, side=48, cloth=ink, pole=ink,
        ball=contrasting(rng, ground, grey=True), tinted=not is_dark and rng.random() < 0.35,
        merged=rng.random() < 0.15, framed=False, header=rng.choice(["plain", "fraction"]),
    )  # fmt: skip


def wild(rng: Random) -> Skin:
    """Anything that a designer might try."""
    line, gap, radius = (
        any_colour(rng),
        rng.choice([0, rng.uniform(0.02, 0.1)]),
        max(0, rng.uniform(-0.3, 0.4)),
    )

    def face(bevel: float) -> Face:
        fill = contrasting(rng, line, least=20)
        return Face(
            fill, gap=gap, radius=radius * bool(gap), line=0 if gap else rng.uniform(0.03, 0.08),
            line_colour=line, bevel=max(0, bevel), light=mixed(fill, WHITE, rng.uniform(0.2, 0.9)),
            dark=mixed(fill, BLACK, rng.uniform(0.2, 0.7)), grain=max(0, rng.uniform(-20, 14)),
            slope=rng.choice([0, rng.uniform(-0.3, 0.4)]),
            glow=rng.choice([0, rng.uniform(-0.3, 0.3)]),
        )  # fmt: skip

    covered, opened = face(rng.uniform(-0.1, 0.18)), face(0)
    inks = [contrasting(rng, opened.fill) for _ in range(8)]
    return Skin(
        covered, opened, rng.choice([inks, inks, inks[:1] * 8, CLASSIC]), any_colour(rng),
        rng.choice([None, *rng.choices(glyphs.fonts(), k=6)]), rng.uniform(0.35, 0.78),
        cloth=contrasting(rng, covered.fill, RED), pole=contrasting(rng, covered.fill, grey=True),
        ball=contrasting(rng, opened.fill, BLACK), classic_flag=rng.random() < 0.3,
        ball_is_covered=rng.random() < 0.2, sweep=max(0, rng.uniform(-0.3, 0.3)),
        framed=rng.random() < 0.5, header=rng.choice(["lamps", "plain", "fraction"]),
    )  # fmt: skip


def terminal(rng: Random) -> Skin:
    """Characters on one ground, with no lines or in boxes."""
    page = near(rng, rng.choice([BLACK, BLACK, grey_of(40), (48, 10, 36), WHITE]), 12)
    plain = contrasting(rng, page, grey=True, least=120)
    inks = [contrasting(rng, page, least=60) for _ in range(11)]
    inks = rng.choice([inks, inks, [plain] * 11, inks[:1] * 8 + inks[8:]])
    covered = rng.choice("####■■□▒█·.-_+~")
    zero = rng.choice("000 " + " ." * (covered not in "·.-_"))
    face, aspect = Face(page), rng.choice([1, 1, 1, 1.45]) * rng.uniform(0.85, 1.15)
    height = rng.uniform(0.52, 0.7)
    if rng.random() < 0.25:
        face = Face(page, gap=rng.uniform(0.015, 0.03), line_colour=plain)
        height, covered = (
            height / 2,
            rng.choice([covered, covered, " "] if zero == "0" else covered),
        )
    signs = {".": covered, "0": zero, "F": rng.choice("FFFP⚑!")}
    return Skin(
        face, face, inks[:8], page, rng.choice(glyphs.fonts("Mono", "Code", "Courier")), height,
        ball=plain, framed=False, header="fraction", aspect=aspect,
        typed=tuple(zip(signs, signs.values(), inks[8:], strict=True)),
    )  # fmt: skip


def paper(rng: Random) -> Skin:
    """A printed puzzle, whose blank cells are undecided."""
    page = near(rng, grey_of(rng.choice([255, rng.uniform(170, 255)])), 5)
    ink = grey_of(rng.uniform(0, 70))
    rule = mixed(ink, page, rng.choice([0, rng.uniform(0, 0.7)]))
    face = Face(page, gap=rng.uniform(0.01, 0.035), line_colour=rule)
    return Skin(
        face, face, [ink] * 8, page, rng.choice(glyphs.fonts()), rng.uniform(0.35, 0.65), side=48,
        cloth=ink, sweep=rng.choice([0, 0.2]), framed=False, header="fraction",
        typed=(("0", "0", ink),),
    )  # fmt: skip


def lineless(rng: Random) -> Skin:
    """Tiles that vanish when they are opened, as on phones."""
    skin = flat(rng)
    fill = contrasting(rng, skin.page, skin.covered.fill, least=30)
    cloth = contrasting(rng, skin.page, contrasting(rng, fill))
    return replace(
        skin, covered=replace(skin.covered, fill=fill), opened=Face(skin.page), tinted=False,
        cloth=cloth, pole=cloth, flagged=rng.choice([None, skin.page]),
    )  # fmt: skip


def homemade(rng: Random) -> Skin:
    """A toolkit's buttons, of any shape. Where zeros are written, opened ones may look the same."""
    skin = rng.choice([buttons, buttons, flat, pale, wild, any_skin])(rng)
    aspect = rng.choice([1, rng.uniform(1.1, 1.7), rng.uniform(0.8, 1.4)])
    skin = replace(skin, aspect=aspect, font=rng.choice(glyphs.fonts()))
    if rng.random() < 0.6:
        height = rng.uniform(0.25, 0.5)
        skin = replace(skin, digit_height=height, side=48, lift=max(0, rng.uniform(-0.5, 0.2)))
    if rng.random() < 0.65:
        opened = rng.choice([skin.opened, skin.opened, skin.covered])
        ink = contrasting(rng, opened.fill, rng.choice([BLACK, grey_of(128), skin.inks[0]]))
        inks = rng.choice([skin.inks, [ink] * 8])
        skin = replace(skin, opened=opened, inks=inks, merged=False, typed=(("0", "0", ink),))
    return skin


RARE_FAMILIES = [terminal, paper, lineless, homemade]
FAMILIES: dict[Callable[[Random], Skin], int] = {  # and how often each is drawn
    classic: 7, night: 3, pale: 2, buttons: 2, lawn: 6, glass: 6, modern: 4, flat: 8, wild: 8,
}  # fmt: skip


def any_skin(rng: Random) -> Skin:
    return rng.choices(list(FAMILIES), list(FAMILIES.values()))[0](rng)
