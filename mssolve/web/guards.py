"""Keep other sites away from the server, and foreign code out of the page."""

import re

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# Any port, so that a tunnel works. A rebound DNS name never matches.
_LOOPBACK = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:\d{1,5})?")
_POLICY = (
    b"default-src 'self'; img-src 'self' data: blob:; "
    b"base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY),
    (b"x-content-type-options", b"nosniff"),
    (b"cache-control", b"no-cache"),
]


def guarded(app: ASGIApp) -> ASGIApp:
    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        objection = _objection(Headers(scope=scope)) if scope["type"] == "http" else None
        responder = JSONResponse({"error": objection}, 403) if objection else app
        await responder(scope, receive, send_with_headers)

    return guard


def _objection(headers: Headers) -> str | None:
    host = headers.get("host", "").lower()
    if not _LOOPBACK.fullmatch(host):
        return "foreign Host header: this server answers only as 127.0.0.1 or localhost"
    if headers.get("origin") not in (None, f"http://{host}"):
        return "foreign Origin header: only the server's own page may call it"
    return None
