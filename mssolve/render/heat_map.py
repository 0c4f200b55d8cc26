"""The probability map as text."""

from bisect import bisect
from collections.abc import Iterator

from click import style

from mssolve.grid import Cell
from mssolve.render.board import CELL_WIDTH, labelled
from mssolve.render.tiles import MEANINGS, Kind, Tile, chance_meaning, tile_at
from mssolve.render.window import Window
from mssolve.results import Analysis

_BLACK, _WHITE, _BLUE = 16, 231, 26

# Green to red, in the finest steps where the choice of a click is made.
_STEPS = (0.04, 0.08, 0.12, 0.17, 0.25, 0.35, 0.45, 0.6, 0.8)
_HEAT = (114, 150, 151, 187, 229, 222, 216, 215, 209, 203)

_LOOKS: dict[Kind, tuple[str, int, int | None]] = {  # symbol, foreground, background
    "unknown": (".", _BLACK, 250),
    "safe": ("ok", _WHITE, 28),
    "safe?": ("o?", _WHITE, 64),
    "mine": ("**", _WHITE, 160),
    "flag": ("F", 167, None),
    "flag?": ("F?", _WHITE, 91),
}


def heat_map(
    analysis: Analysis, best: Cell | None, window: Window, *, colour: bool, width: int | None
) -> Iterator[str]:
    """The lines of the map, then of a legend for the symbols that it used."""
    used: set[Kind] = set()

    def draw_row(row: int, cols: range) -> str:
        pieces = []
        for col in cols:
            tile = tile_at(analysis, (row, col))
            used.add(tile.kind)
            text = _symbol(tile).rjust(CELL_WIDTH)
            if (row, col) == best:
                pieces.append(_as_best(text[1:], colour))
                continue
            if (row, col - 1) == best and col != cols.start:
                text = text[1:]  # the closing bracket took this cell's gap
            pieces.append(_painted(text, tile) if colour else text)
        return "".join(pieces)

    yield from labelled(window, draw_row, colour=colour, width=width)
    yield ""
    keys = list(_legend(analysis, used, colour))
    if best and window.holds(best):
        keys.append(f"{_as_best('  ', colour)} best click")
    for start in range(0, len(keys), 3):
        yield "   ".join(keys[start : start + 3])


def _legend(analysis: Analysis, used: set[Kind], colour: bool) -> Iterator[str]:
    def key(tile: Tile) -> str:
        return _painted(f" {_symbol(tile)} ", tile) if colour else _symbol(tile)

    if "chance" in used:
        yield f"{key(Tile('chance', 0.01))}..{key(Tile('chance', 0.99))} {chance_meaning(analysis)}"
    for kind, meaning in MEANINGS.items():
        if kind in used:
            yield f"{key(Tile(kind))} {meaning}"


def _symbol(tile: Tile) -> str:
    """A chance has two digits and an opened number one, so they differ without colour."""
    if tile.kind == "number":
        return str(tile.value or "")
    if tile.kind == "chance":
        return tile.whole_percent.zfill(2)
    return _LOOKS[tile.kind][0]


def _painted(text: str, tile: Tile) -> str:
    if tile.kind == "number":
        return text
    if tile.kind == "chance":
        return style(text, fg=_BLACK, bg=_HEAT[bisect(_STEPS, tile.value)])
    _, foreground, background = _LOOKS[tile.kind]
    return style(text, fg=foreground, bg=background, bold=foreground == _WHITE or None)


def _as_best(text: str, colour: bool) -> str:
    return style(f"[{text}]", fg=_WHITE, bg=_BLUE, bold=True) if colour else f"[{text}]"
