"""The routes that take a board as text."""

import base64
from contextlib import suppress

from mssolve import formats
from mssolve.board import COVERED, Position
from mssolve.errors import InputError
from mssolve.explanation import explain, explanation_document
from mssolve.render.document import analysis_document
from mssolve.results import BACKENDS, STRATEGIES
from mssolve.rules import RULES
from mssolve.solver import advise, analyse
from mssolve.web import limits
from mssolve.web.fields import Fields
from mssolve.web.work import Document, Job

_READING_KEYS = ("board", "mines", "mines_left", "format", "ignore_flags")


def analyse_board(job: Job) -> Document:
    fields = job.fields
    fields.allow_only(*_READING_KEYS, "backend", "strategy", "rule")
    backend = fields.choice("backend", BACKENDS) or "auto"
    strategy = fields.choice("strategy", STRATEGIES) or "strong"
    rule = fields.choice("rule", RULES)
    position = _position(fields)
    analysis = analyse(position, backend=backend, timeout=job.seconds_left, progress=job.progress)
    advice = advise(analysis, strategy, rule=rule, timeout=job.seconds_to_finish)
    return analysis_document(analysis, advice)


def explain_cell(job: Job) -> Document:
    position, cell = _position(job.fields), job.fields.cell()
    answer = explain(position, cell, timeout=job.seconds_left, progress=job.progress)
    return explanation_document(answer)


def import_board(job: Job) -> Document:
    try:
        data = base64.b64decode(job.fields.required("base64", str), validate=True)
    except ValueError as error:
        raise InputError(f'"base64" is unreadable: {error}') from error
    reading = _read(data, job.fields, limits.MAX_PAGE_CELLS)
    position = reading.position
    return {"lines": position.lines(), "mines": position.mines, "summary": reading.summary}


def export_board(job: Job) -> Document:
    position = _position(job.fields)
    name = job.fields.choice("to", position_formats()) or "native"
    text = formats.write(position, name).decode()
    return {"text": text, "losses": formats.losses(position, name)}


def position_formats() -> list[str]:
    """The formats that can be written with no layout."""
    names = []
    for name in formats.WRITE_FORMATS:
        with suppress(InputError):
            formats.write(Position(1, 1, bytes([COVERED]), mines=0), name)
            names.append(name)
    return names


def _position(fields: Fields) -> Position:
    position = _read(fields.required("board", str), fields, limits.MAX_API_CELLS).position
    return position.without_flags() if fields.optional("ignore_flags", bool) else position


def _read(data: str | bytes, fields: Fields, most_cells: int) -> formats.Reading:
    reading = formats.read(
        data,
        mines=fields.optional("mines", int),
        mines_left=fields.optional("mines_left", int),
        format=fields.choice("format", formats.READ_FORMATS),
    )
    limits.check_cells(reading.position.rows, reading.position.cols, most_cells)
    return reading
