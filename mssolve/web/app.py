"""The routes, and the answer to each kind of failure."""

import json
import mimetypes

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from mssolve import formats
from mssolve.errors import BudgetError, ContradictionError, MssolveError
from mssolve.results import BACKENDS, STRATEGIES
from mssolve.rules import PRESETS
from mssolve.web import analysing, limits
from mssolve.web.guards import guarded
from mssolve.web.playing import Matches
from mssolve.web.work import Document, Job, endpoint


def create_app() -> ASGIApp:
    matches = Matches()
    answers = {
        "/api/analyse": analysing.analyse_board,
        "/private/options": _options,
        "/private/explain": analysing.explain_cell,
        "/private/import": analysing.import_board,
        "/private/export": analysing.export_board,
        "/private/game/new": matches.new,
        "/private/game/view": matches.view,
        "/private/game/click": matches.click,
        "/private/game/flag": matches.flag,
        "/private/game/solve": matches.solve,
        "/private/game/hint": matches.hint,
        "/private/game/odds": matches.odds,
        "/private/game/review": matches.review,
    }
    mimetypes.add_type("text/javascript", ".js")  # Windows may say text/plain; browsers refuse that
    files = StaticFiles(packages=[("mssolve.web", "static")])

    async def page(request: Request) -> Response:
        return await files.get_response("index.html", request.scope)

    routes = [
        *(Route(path, endpoint(answer), methods=["POST"]) for path, answer in answers.items()),
        Route("/", page),
        Mount("/private/static", files),
    ]
    failures = dict.fromkeys((MssolveError, HTTPException, ClientDisconnect), _refusal)
    return guarded(Starlette(routes=routes, exception_handlers=failures))


def _options(_job: Job) -> Document:
    return {
        "presets": {name: size._asdict() for name, size in PRESETS.items()},
        "backends": BACKENDS,
        "strategies": STRATEGIES[::-1],
        "read_formats": formats.READ_FORMATS,
        "write_formats": analysing.position_formats(),
        "max_cells": limits.MAX_PAGE_CELLS,
        "max_file_bytes": limits.MAX_BODY_BYTES // 2,  # leaves room for base 64
    }


async def _refusal(request: Request, error: Exception) -> Response:
    document: Document = {"error": str(error)}
    status, headers = 400, None
    if isinstance(error, HTTPException):
        status, headers = error.status_code, error.headers
        document["error"] = error.detail
    elif isinstance(error, ContradictionError):
        status, document["cells"] = 422, error.cells
    elif isinstance(error, BudgetError):
        status = 422
        document["error"] = (
            f"no answer within the server's budget of {limits.MAX_SECONDS:g} s: "
            "the auto back end is the fastest, and the command line can wait longer"
        )
    # A half-painted board is often impossible, and a browser logs every 4xx as a fault.
    if isinstance(error, MssolveError) and "private-soft-errors" in request.headers:
        status = 200
    # ASCII, because a message can quote a lone surrogate, which UTF-8 cannot carry.
    return Response(json.dumps(document), status, headers, "application/json")
