"""The routes that take files in and give them out."""

import base64
from io import BytesIO

from mssolve import formats
from mssolve.render.lost import evidence
from mssolve.screenshot import Screenshot
from mssolve.web import limits
from mssolve.web.analysing import position_in, reading_settings
from mssolve.web.fields import Document, Fields
from mssolve.web.kept import KeptGame
from mssolve.web.work import Job

_TILE_PIXELS = 48
_MOST_PIXELS = 1600  # a side: the page keeps the picture, and its storage is small


def import_file(job: Job) -> Document:
    """The body is the file itself, so the JSON comes in the query."""
    fields = Fields.parse(job.request.query_params.get("fields", "{}"))
    reading = formats.read(
        job.body,
        max_cells=limits.MAX_PAGE_CELLS,
        box=fields.optional("box", list),
        size=fields.optional("size", list),
        **reading_settings(fields),
    )
    said = {"summary": reading.summary, "remedies": [hint._asdict() for hint in reading.hints]}
    if reading.recording:
        return {"game": KeptGame(reading.recording).document(), **said}
    position, pictured = evidence(reading), {}
    if shot := reading.screenshot:
        for cell in shot.unsure:
            position = position.with_cell(cell, shot.position[cell])
        pictured = {"unsure": sorted(shot.unsure), "picture": _grid(shot)}
    return {
        "position": {"lines": position.lines(), "mines": position.mines, **pictured},
        "lost": reading.lost,
        "exploded": reading.exploded,
        **said,
    }


def export_position(job: Job) -> Document:
    position = position_in(job.fields)
    name = job.fields.choice("to", formats.POSITION_FORMATS) or "native"
    text = formats.write(position, name).decode()
    file = f"board{formats.FORMATS[name].suffix}"
    return {"text": text, "name": file, "losses": formats.losses(position, name)}


def _grid(shot: Screenshot) -> str:
    """The grid alone, with square cells, as a `data:` address."""
    rows, cols = shot.position.rows, shot.position.cols
    tile = max(1, min(_TILE_PIXELS, _MOST_PIXELS // max(rows, cols)))
    left, top, right, bottom = map(round, shot.box)
    file = BytesIO()
    cropped = shot.image.crop((left, top, right, bottom))
    cropped.resize((cols * tile, rows * tile)).save(file, "JPEG", quality=80)
    return f"data:image/jpeg;base64,{base64.b64encode(file.getvalue()).decode()}"
