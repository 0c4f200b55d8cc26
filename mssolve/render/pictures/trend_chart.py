"""A player's figures over their games, as a picture."""

from collections.abc import Iterator, Sequence

from mssolve.coaching import Coaching
from mssolve.model.words import counted
from mssolve.render.pictures.drawing import FAINT, INK, RULE, WHITE, Box, Drawing, Label, Shape

_NARROWEST, _MARGIN, _BAR_ROOM = 420, 20, 56  # no wider than need be, to stay legible on a phone
_TOP, _PANEL, _TALLEST = 56, 140, 76
_BAR = (66, 120, 200)


def trend_chart(coaching: Coaching) -> Drawing:
    """A row of bars for each figure, and a bar for each run of games."""
    trend = coaching.trend
    slow = next((pattern.name for pattern in coaching.patterns if pattern.is_slow), None)
    figures = {
        "3BV a second (more is better)": [each.bbbv_per_second for each in trend],
        f"Seconds on {slow}": [each.weakness_seconds for each in trend],
        "Mistakes in 100 moves": [each.mistakes_per_100_moves for each in trend],
        "Wasted clicks in 100": [each.wasted_per_100_clicks for each in trend],
    }
    figures = {name: row for name, row in figures.items() if {*row} - {None}}
    title, bottom = (
        f"Your trend over {counted(coaching.games, 'game')}",
        _TOP + _PANEL * len(figures),
    )
    width = max(_NARROWEST, 2 * _MARGIN + _BAR_ROOM * len(trend))
    room = (width - 2 * _MARGIN) / max(len(trend), 1)
    places = [_MARGIN + room * (at + 0.5) for at in range(len(trend))]
    shapes: list[Shape] = [
        Box(0, 0, width, bottom + 44, WHITE),
        Label(_MARGIN, 30, title, 17, INK, centred=False, bold=True),
        Label(width / 2, bottom + 24, "Games, oldest first", 12, FAINT),
    ]
    for at, (name, values) in enumerate(figures.items()):
        shapes += _panel(name, values, places, _TOP + _PANEL * at, width)
    for x, (first, last, *_) in zip(places, trend, strict=True):
        shapes.append(Label(x, bottom, f"{first}-{last}" if last > first else str(last), 11, FAINT))
    return Drawing(width, bottom + 44, title, shapes)


def _panel(
    name: str, values: Sequence[float | None], places: list[float], top: float, width: float
) -> Iterator[Shape]:
    base, most = top + _PANEL - 18, max(value or 0 for value in values) or 1
    yield Label(_MARGIN, top + 10, name, 14, INK, centred=False)
    yield Box(_MARGIN, base, width - 2 * _MARGIN, 1, RULE)
    for x, value in zip(places, values, strict=True):
        height = _TALLEST * (value or 0) / most
        if height >= 1:
            yield Box(x - 16, base - height, 32, height, _BAR)
        text = "-" if value is None else f"{value:,.{2 if most < 10 else 0}f}"
        yield Label(x, base - height - 10, text, 12, FAINT)
