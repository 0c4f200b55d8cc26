"""The routes that take files in and give them out."""

import base64
from dataclasses import replace
from io import BytesIO
from urllib.parse import parse_qsl

from mssolve import formats
from mssolve.formats.screenshot import Screenshot
from mssolve.formats.writing import transcript
from mssolve.model.geometry import Graph
from mssolve.web import limits
from mssolve.web.analysing import reading_settings
from mssolve.web.fields import Document, Fields
from mssolve.web.job import Job
from mssolve.web.kept import KeptGame
from mssolve.web.levels import packed
from mssolve.web.painted import lines_of, painted_document, reading_in
from mssolve.web.wording import sentence, worded

_TILE_PIXELS = 48
_COLOURS = 128
_MOST_PIXELS = 1600  # a side: the page keeps the picture, and its storage is small


def import_file(job: Job) -> Document:
    """The body is the file itself, so the JSON comes in the query."""
    fields = Fields.parse(dict(parse_qsl(job.query)).get("fields", "{}"))
    settings = reading_settings(fields) | {
        "max_cells": limits.MAX_PAGE_CELLS,
        "box": fields.optional("box", list),
        "size": fields.optional("size", list),
    }
    reading = formats.read(job.body, **settings)
    # The card on the count offers the total, and settles the edges.
    offers = [
        hint for hint in reading.hints if hint.value and hint.setting not in ("mines", "size")
    ]
    said: Document = {"summary": sentence(reading.summary), "remedies": worded(offers)}
    if reading.recording:
        return {"game": KeptGame(reading.recording).document(), **said}
    position, lost = painted_document(reading), None
    if isinstance(reading.position.geometry, Graph):
        position["level"] = packed(job.body, reading.format, fields.optional("pick", int))
        if reading.game:
            return {"game": KeptGame.of_level(position["level"]).document(), **said}
        said["summary"] += " It does not say where its mines are, so it cannot be played."
    if reading.screenshot:
        position["picture"] = _grid(reading.screenshot)
    if reading.lost and (reading.exploded or reading.screenshot):
        before = replace(reading, position=reading.likeliest or reading.position).before_loss
        lost, position = position, position | {"known": [], "lines": lines_of(before)}
    return {"position": position, "lost": lost, "exploded": reading.exploded, **said}


def export_position(job: Job) -> Document:
    reading = reading_in(job.fields)
    position, name = reading.position, job.fields.choice("to", formats.POSITION_FORMATS) or "native"
    written = formats.write(position, name)  # which refuses a board that the format cannot hold
    text = (transcript(reading) if name == "native" else written).decode()
    file = f"board{formats.FORMATS[name].suffix}"
    lost = "; ".join(formats.losses(position, name))
    return {"text": text, "name": file, "losses": lost and f"This format leaves out {lost}."}


def _grid(shot: Screenshot) -> str:
    """The grid alone, with square cells, as a `data:` address."""
    from PIL.Image import Quantize

    rows, cols = shot.rows, shot.cols
    own = round(shot.box.width / cols)
    tile = max(1, min(own, _TILE_PIXELS, _MOST_PIXELS // max(rows, cols)))
    file = BytesIO()
    grid = shot.image.crop(shot.box.rounded).resize((cols * tile, rows * tile))
    grid.quantize(_COLOURS, Quantize.FASTOCTREE).save(file, "PNG")  # the site cannot write a JPEG
    return f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"
