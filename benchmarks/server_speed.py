"""`POST /api/analyse` on expert positions. Target: twice the library call plus a round trip."""

import json
import sys
import time
from http.client import HTTPConnection
from multiprocessing import Process
from statistics import median

from positions import played_positions
from starlette.requests import Request
from starlette.responses import JSONResponse

from mssolve import parse
from mssolve.solver import advise, analyse
from mssolve.web.app import create_app
from mssolve.web.server import listen, server_for

REPEATS = 25


def serve(listener) -> None:
    """The real server, with one more route that reads its request and does nothing."""
    real = create_app()

    async def app(scope, receive, send):
        if scope["path"] != "/bare":
            return await real(scope, receive, send)
        await Request(scope, receive).body()
        return await JSONResponse({})(scope, receive, send)

    server_for(app).run([listener])


def library(text: str, strategy: str) -> None:
    advise(analyse(parse(text)), strategy)


def post(connection: HTTPConnection, path: str, body: bytes) -> None:
    connection.request("POST", path, body)
    response = connection.getresponse()
    response.read()
    assert response.status == 200


def ms(call, *arguments) -> float:
    start = time.perf_counter()
    call(*arguments)
    return 1000 * (time.perf_counter() - start)


def best_times(connection: HTTPConnection, text: str, strategy: str) -> list[float]:
    """The library, a bare trip and the server take turns, to meet the same load and caches."""
    body = json.dumps({"board": text, "strategy": strategy}).encode()
    rounds = [
        (
            ms(library, text, strategy),
            ms(post, connection, "/bare", body),
            ms(post, connection, "/api/analyse", body),
        )
        for _ in range(REPEATS)
    ]
    return [min(times) for times in zip(*rounds, strict=True)]


def meets_target(connection: HTTPConnection, label: str, texts: list[str], strategy: str) -> bool:
    rows = [best_times(connection, text, strategy) for text in texts]
    call, bare, server = map(median, zip(*rows, strict=True))
    allowed = 2 * call + bare
    print(
        f"{label:22} {len(texts):3} positions: library {call:7.2f} ms, bare trip {bare:.2f} ms, "
        f"server {server:7.2f} ms, allowed {allowed:7.2f} ms"
    )
    return server <= allowed


def main() -> bool:
    positions = list(played_positions(10))
    turns = [str(position) for position in positions[::5]]
    guesses = [str(position) for position in positions if not analyse(position).safe][-9:]
    with listen(0) as listener:
        Process(target=serve, args=(listener,), daemon=True).start()
        connection = HTTPConnection(*listener.getsockname())
        results = [
            meets_target(connection, "any turn, safest", turns, "safest"),
            meets_target(connection, "any turn, strong", turns, "strong"),
            meets_target(connection, "a guess, strong", guesses, "strong"),
        ]
    return all(results)


if __name__ == "__main__":
    sys.exit(0 if main() else "the target was missed")
