"""The server's addresses."""

import mimetypes
from functools import partial

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from mssolve.web.guards import guarded
from mssolve.web.job import AbandonedError
from mssolve.web.routes import ROUTES
from mssolve.web.work import answer_api, answer_page


def create_app() -> ASGIApp:
    mimetypes.add_type("text/javascript", ".js")  # Windows may say text/plain; browsers refuse that
    files = StaticFiles(packages=[("mssolve.web", "static")])

    async def page(request: Request) -> Response:
        return await files.get_response("index.html", request.scope)

    routes = [
        Route("/api/analyse", answer_api, methods=["POST"]),
        *(
            Route(f"/private/{name}", partial(answer_page, name), methods=["POST"])
            for name in ROUTES
        ),
        Route("/", page),
        Mount("/private/static", files),
    ]
    handlers = dict.fromkeys((HTTPException, ClientDisconnect, AbandonedError), _refusal)
    return guarded(Starlette(routes=routes, exception_handlers=handlers))


async def _refusal(_request: Request, failure: Exception) -> Response:
    if isinstance(failure, HTTPException):
        return JSONResponse({"error": failure.detail}, failure.status_code, failure.headers)
    return JSONResponse({"error": "the client hung up"}, 400)
