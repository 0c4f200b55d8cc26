"""The skins of hobby programs, in a terminal or with a toolkit's widgets."""

from dataclasses import replace
from random import Random

from . import glyphs
from .skins import CLASSIC, RED, colours, grey_of, terminal
from .sprites import BLACK, WHITE, Colour, Face, Skin, any_colour, contrasting, mixed, near

_PURE = colours(
    "000000 ffffff c0c0c0 808080 ff0000 00ff00 0000ff ffff00 00ffff ff00ff ffa500 008000 000080"
    " 800080 cd0000 00cd00 0000ee cdcd00 00cdcd 3465a4 4e9a06 add8e6"
)


def console(rng: Random) -> Skin:
    """A terminal's game, from one character to a cell to four, bare or between other signs."""
    skin, kind = terminal(rng), rng.randrange(7)
    height, wide = rng.uniform(0.5, 0.68), rng.choice([2, 2, 2, 3, 3, 4])
    skin = replace(skin, covered=Face(skin.page), opened=Face(skin.page), digit_height=height)
    signs = {
        ".": rng.choice("####■■■□□▒░▓█◼▢●○·•...---__???***XXXxooo+~@=/"),
        "0": rng.choice("00   "),
    }
    signs["F"] = rng.choice("FFFFFFFfPP⚑⚑⚐!!▶►◄▲>XMB*?@")
    signs["*"] = rng.choice("****XXxMB@¤☼")
    if kind == 0:
        wide, fenced = rng.choice([3, 3, 4]), rng.choice([None, None, ".F?"])
        skin = replace(skin, fence=rng.choice(["[] ", "[] ", "[] ", "() "]), fenced=fenced)
        signs["."] = rng.choice([signs["."], " " if fenced or signs["0"] == "0" else "#"])
    elif kind == 1:
        wide, fence = rng.choice([1.5, 2, 2, 2.5, 3]), rng.choice(["||-", "││─"])
        skin = replace(skin, fence=fence, digit_height=height / 2, side=48)
    elif kind == 2:
        skin = replace(skin, fence=rng.choice(["|| ", "|| ", "││ "]))
    elif kind == 3:
        wide, ground = rng.choice([1, 2, 2, 3]), rng.choice([skin.page, rng.choice(_PURE)])
        fill, checker = contrasting(rng, ground, rng.choice(_PURE)), rng.choice([0, 0, 0.2])
        skin = replace(skin, covered=Face(fill, checker=checker), opened=Face(ground))
        signs["."] = rng.choice([signs["."], " "])
    elif kind == 4:
        wide = 1
    if kind in (1, 2) and signs["0"] == "0" and rng.random() < 0.4:
        signs["."] = " "
    if (wide in (1.5, 3) and kind in (1, 2)) or (kind == 3 and wide == 2):
        skin = replace(skin, nudge=rng.choice([-0.2, -0.17, 0, 0.17]))
    if rng.random() < 0.3:
        signs["0"] = rng.choice([sign for sign in "..·--_/○" if sign != signs["."]])
    inks = [contrasting(rng, skin.opened.fill, ink) for ink in rng.sample(_PURE, 9)]
    inks = rng.choice([inks, inks[:1] * 9, [contrasting(rng, skin.opened.fill, skin.ball)] * 9])
    if rng.random() < 0.2:
        skin = replace(skin, flagged=contrasting(rng, skin.page, rng.choice(_PURE)))
    others = rng.sample(_PURE, 4) if inks[0] != inks[1] else inks[:4]
    typed = tuple(
        (look, sign, inks[8] if look == "0" else contrasting(rng, skin.covered.fill, ink))
        for (look, sign), ink in zip(signs.items(), others, strict=True)
    )
    if skin.flagged:
        typed += (("F", signs["F"], contrasting(rng, skin.flagged, rng.choice([WHITE, BLACK]))),)
    return replace(skin, inks=inks[:8], typed=typed, aspect=wide * rng.uniform(0.42, 0.56))


def exercise(rng: Random) -> Skin:
    """A first program: named colours, plain lines, and signs that may be letters or off centre."""

    def colour() -> Colour:
        return rng.choice([rng.choice(_PURE), grey_of(rng.uniform(30, 255)), any_colour(rng)])

    ground = rng.choice([colour(), grey_of(rng.uniform(170, 255))])
    fill = contrasting(
        rng, ground, rng.choice([colour(), colour(), near(rng, ground, 25)]), least=8
    )
    line = rng.choice([BLACK, WHITE, colour(), near(rng, fill, 30)])
    line = contrasting(rng, fill, line, least=10)
    opened = Face(ground, gap=0.01 + 0.14 * rng.random() ** 2.5, line_colour=line)
    covered = replace(opened, fill=fill, radius=rng.choice([0, 0, rng.uniform(0, 0.35)]))
    if rng.random() < 0.45:
        light, dark = (mixed(fill, end, rng.uniform(0.3, 1)) for end in (WHITE, BLACK))
        covered = replace(covered, bevel=rng.uniform(0.02, 0.12), light=light, dark=dark)
        sunken = replace(opened, bevel=covered.bevel, light=dark, dark=light)
        opened = rng.choice([opened, sunken, replace(covered, fill=ground), covered])
        ground = opened.fill
    elif rng.random() < 0.15:
        checker = rng.uniform(0.03, 0.3)
        covered, opened = (Face(each, checker=checker) for each in (fill, ground))
    else:
        opened = replace(opened, radius=covered.radius)
    covered = replace(covered, slope=rng.choice([0, 0, rng.uniform(-0.3, 0.3)]))
    ink = contrasting(rng, ground, rng.choice([BLACK, BLACK, WHITE, grey_of(160), colour()]))
    cloth = contrasting(rng, fill, rng.choice([RED, RED, BLACK, colour()]))
    typed = [("0", "0", ink)] * (rng.random() < 0.3 or opened == covered)
    typed += [("F", rng.choice("FFFFP!⚑⚑⚐⚐XM*"), cloth)] * (rng.random() < 0.35)
    typed += [("*", rng.choice("**XxMB@"), cloth)] * (rng.random() < 0.25)
    height, page = rng.uniform(0.17, 0.68), rng.choice([WHITE, grey_of(240), line, colour()])
    if rng.random() < 0.12:  # opened cells vanish
        page, opened = ground, Face(ground)
        covered = replace(covered, line_colour=ground, radius=rng.uniform(0, 0.35))
    lift, nudge = (rng.choice([0, 0, rng.uniform(-0.3, 0.5)]) * (0.97 - height) for _ in range(2))
    return Skin(
        covered, opened, rng.choice([[ink] * 8, CLASSIC, rng.sample(_PURE, 8)]),
        page, rng.choice(glyphs.fonts()), height, side=40 if height > 0.3 else 56,
        cloth=cloth, pole=contrasting(rng, fill, rng.choice([BLACK, cloth, grey_of(150)])),
        ball=contrasting(rng, ground, BLACK), flagged=colour() if rng.random() < 0.15 else None,
        tinted=rng.random() < 0.05, framed=rng.random() < 0.15, header="plain", lift=lift,
        nudge=nudge, aspect=rng.choice([1, 1, 1, rng.uniform(0.75, 1.8)]), typed=tuple(typed),
        has_emoji=rng.random() < 0.5,
    )  # fmt: skip
