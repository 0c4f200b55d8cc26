"""Answer a request on a worker thread, so that a slow one never holds up the others."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeAlias

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response

from mssolve.deadline import Deadline
from mssolve.web import limits
from mssolve.web.fields import Fields

Document: TypeAlias = dict[str, Any]

_workers = ThreadPoolExecutor(limits.MAX_WORKERS)


class Job:
    """One request's fields and allowance. Time spent waiting for a worker counts."""

    def __init__(self, body: bytes) -> None:
        self.fields = Fields(body)
        self.abandoned = False
        self._deadline = Deadline(limits.MAX_SECONDS)

    @property
    def seconds_left(self) -> float:
        self._deadline.check()
        self.progress(0)
        return self._deadline.remaining

    def progress(self, _fraction: float) -> None:
        """Given to the solver, which it stops once nobody waits for the answer."""
        if self.abandoned:
            raise ClientDisconnect


def endpoint(answer: Callable[[Job], Document]) -> Callable[[Request], Awaitable[Response]]:
    async def respond(request: Request) -> Response:
        job = Job(await _body(request))
        work = asyncio.wrap_future(_workers.submit(lambda: JSONResponse(answer(job))))
        # After the body, the only message left to receive is that the client has gone.
        hang_up = asyncio.ensure_future(request.receive())
        hang_up.add_done_callback(lambda _: work.cancel())
        try:
            await asyncio.wait([work])
        finally:
            job.abandoned = True
            hang_up.cancel()
        if work.cancelled():
            raise ClientDisconnect
        return work.result()

    return respond


async def _body(request: Request) -> bytes:
    declared = int(request.headers.get("content-length", 0))
    body = bytearray()
    if declared <= limits.MAX_BODY_BYTES:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limits.MAX_BODY_BYTES:
                break
        else:
            return bytes(body)
    raise HTTPException(413, f"the request is past the limit of {limits.MAX_BODY_BYTES:,} bytes")
