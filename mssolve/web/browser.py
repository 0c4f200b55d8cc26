"""The page's questions where there is no server. site/worker.js calls this under Pyodide."""

import json
import sys
from collections.abc import Callable, Iterator
from importlib.machinery import PathFinder
from typing import Any

from mssolve.formats.screenshot import DECODED
from mssolve.web import routes
from mssolve.web.fields import as_json
from mssolve.web.job import AbandonedError, Job


class _NotFetched(BaseException):
    """No handler on the way up may take this for a damaged file, or a library that is left out."""


class _Fetcher:
    """Stops a question that imports a library which the page has yet to fetch."""

    def __init__(self, packs: dict[str, str]) -> None:
        self._packs = packs

    def find_spec(self, name: str, *_: object) -> None:
        if name in self._packs and not PathFinder.find_spec(name):
            raise _NotFetched(self._packs[name])


def fetch_on_import(packs: str) -> None:
    """`packs` is a JSON object with the name of each module's pack."""
    sys.meta_path.insert(0, _Fetcher(json.loads(packs)))


def messages(
    address: str, body: Any, is_abandoned: Callable[[], bool], image: Any = None
) -> Iterator[str]:
    """In JSON: each `part`, and then why the answer broke off, if it did.

    `body` is a `Uint8Array`. If the browser decoded that as a picture, `image` is its `ImageData`.
    """
    route, _, query = address.partition("?")
    job = Job(body.to_bytes(), is_abandoned, query)
    try:
        if image:
            DECODED[job.body] = (image.width, image.height), image.data.to_bytes()
        for part in routes.answer(route, job):
            yield as_json({"part": part})
    except _NotFetched as missing:
        yield as_json({"needs": str(missing)})
    except AbandonedError:
        yield as_json({"abandoned": True})
    finally:
        DECODED.pop(job.body, None)
