"""What the page needs to draw a board that is no grid of squares: its polygons and its clues."""

from mssolve.model import Position
from mssolve.model.geometry import Tiling
from mssolve.model.rules import Size, untouched
from mssolve.model.words import RUNS
from mssolve.render import clues
from mssolve.render.outlines import Spot, axes, plan_of
from mssolve.web import limits
from mssolve.web.fields import Document
from mssolve.web.job import Job
from mssolve.web.levels import unpacked


def plan(job: Job) -> Document:
    """Lengths are in cells. Where an answer names a cell or a clue, it uses the `id`."""
    fields = job.fields
    if level := fields.optional("level", str):
        position = unpacked(level).position
    else:
        size = Size(fields.required("rows", int), fields.required("cols", int), 0)
        limits.check_page_size(size.rows, size.cols)
        position = untouched(size, Tiling(fields.tiling().shape))
    grid, drawn = position.grid, plan_of(position)
    coloured = clues.coloured(position)
    cells = [
        {"place": divmod(index, grid.cols), **_polygon(spot)}
        | ({"id": grid.names[index]} if grid.names else {})
        | ({"colour": (clue.colour, clue.name)} if (clue := coloured.get(index)) else {})
        for index, spot in drawn.cells.items()
    ]
    signs = [
        {
            "id": position.clue_cell(grid.size + number),
            "centre": point,
            "text": clues.label(position.clues[number]),
            "bearing": round(clues.bearing(position.clues[number], point, drawn), 3),
        }
        for number, point in clues.standing(position, drawn).items()
    ]
    across, down = (list(each.items()) for each in axes(position, drawn))
    size_drawn = {"width": drawn.width, "height": drawn.height}
    return {**size_drawn, "cells": cells, "signs": signs, "across": across, "down": down}


def _polygon(spot: Spot) -> Document:
    """The corners are measured from the centre, and none is further from it than the `reach`."""
    x, y = spot.centre
    corners = [(round(px - x, 3), round(py - y, 3)) for px, py in spot.outline]
    return {
        "centre": (round(x, 3), round(y, 3)),
        "room": round(spot.room, 3),
        "corners": corners,
        "reach": max(abs(length) for corner in corners for length in corner) or 1,
    }


def labels(position: Position) -> dict[str, tuple[str, str]]:
    """By place: each further clue that is written on a cell, as it is shown and spoken."""
    return {
        f"{index // position.cols},{index % position.cols}": (
            clues.label(clue),
            f"{clue.mines}, {RUNS[clue.run]}" if clue.run else f"shows {clue.mines}",
        )
        for index, clue in clues.hosted(position).items()
    }
