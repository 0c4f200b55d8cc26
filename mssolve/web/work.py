"""Answer a request on a worker thread, so that a slow one never holds up the others."""

import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import orjson
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.types import Message

from mssolve.model.errors import MssolveError
from mssolve.web import limits, routes
from mssolve.web.analysing import analyse_text
from mssolve.web.fields import Document, as_json, as_plain
from mssolve.web.job import AbandonedError, Job
from mssolve.web.refusals import for_api

_PATIENCE = 0.05  # seconds
_workers = ThreadPoolExecutor(limits.MAX_WORKERS)


class _Client:
    def __init__(self, request: Request) -> None:
        self._request = request
        self._hang_up: asyncio.Future[Message] | None = None

    def watch(self) -> None:
        """After the body, the only message left to receive is that the exchange is over."""
        self._hang_up = asyncio.ensure_future(self._request.receive())

    def has_left(self) -> bool:
        return bool(self._hang_up and self._hang_up.done())


async def answer_api(request: Request) -> Response:
    def respond() -> Response:
        try:
            document, status = analyse_text(job), 200
        except (MssolveError, MemoryError) as failure:
            document, status = for_api(failure)
        return Response(_encoded(document), status, media_type="application/json")

    client, loop = _Client(request), asyncio.get_running_loop()
    job = Job(await _body(request, limits.MAX_API_BYTES), client.has_left)
    # Most answers are done before watching for a hang-up would be worth its cost.
    watch = loop.call_later(_PATIENCE, client.watch)
    try:
        return await loop.run_in_executor(_workers, respond)
    finally:
        watch.cancel()


async def answer_page(route: str, request: Request) -> Response:
    """A line of JSON for each part. Even a failure is a 200: a browser logs a 4xx as a fault."""

    async def lines() -> AsyncIterator[bytes]:
        loop, parts = asyncio.get_running_loop(), map(_encoded, routes.answer(route, job))
        client.watch()
        with suppress(AbandonedError):
            while part := await loop.run_in_executor(_workers, next, parts, None):
                yield part + b"\n"

    client = _Client(request)
    job = Job(await _body(request, limits.MAX_PAGE_BYTES), client.has_left, request.url.query)
    return StreamingResponse(lines(), media_type="application/jsonl")


def _encoded(document: Document) -> bytes:
    """`json` takes longer over the floats than the solver does."""
    try:
        return orjson.dumps(document, as_plain, orjson.OPT_NON_STR_KEYS)
    except orjson.JSONEncodeError:  # a message can quote a lone surrogate, which UTF-8 cannot carry
        return as_json(document).encode()


async def _body(request: Request, most_bytes: int) -> bytes:
    declared = int(request.headers.get("content-length", 0))
    body = bytearray()
    if declared <= most_bytes:
        async for chunk in request.stream():
            body += chunk
            if len(body) > most_bytes:
                break
        else:
            return bytes(body)
    raise HTTPException(413, f"the request is past the limit of {most_bytes:,} bytes")
