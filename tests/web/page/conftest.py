"""Tests run in Chromium, and in Firefox if marked `every_browser`. A script's error fails one.

They use a server, or with `--site DIR` the folder that .ci/site built.
"""

import json
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import httpx
import pytest
from browsers import chromium, firefox
from served import serving, serving_files
from visitor import Visitor

from mssolve import Layout
from mssolve.web import guards
from mssolve.web.masking import masked

_DEAL = """
if (route !== "game/move") return;
const fields = JSON.parse(new TextDecoder().decode(body));
if (!fields.game.layout) Object.assign(fields.game, given);
return new TextEncoder().encode(JSON.stringify(fields)).buffer;
"""


@pytest.fixture(scope="session")
def site(request):
    return request.config.getoption("--site", None)


@pytest.fixture(scope="session")
def url(site):
    if site:
        with serving_files(site) as files:
            yield files.url
        return
    with pytest.MonkeyPatch.context() as patch, serving() as url:
        cached = {**dict(guards._HEADERS), b"cache-control": b"max-age=3600"}  # quicker to load
        patch.setattr(guards, "_HEADERS", list(cached.items()))
        yield url


@pytest.fixture(scope="module")
def ask(url, site, started):
    def post(route, content=None, **keys):
        """The answer, or the list of its parts if it has several."""
        body = content or json.dumps(keys)
        if site:
            parts = started("chromium").ask(route, body)
        else:
            response = client.post(route, content=body).raise_for_status()
            parts = [*map(json.loads, response.content.splitlines())]
        return parts if route in ("review", "coach") else parts[0]

    with httpx.Client(base_url=f"{url}private/", trust_env=False, timeout=60) as client:
        yield post


def pytest_addoption(parser):
    parser.addoption("--site", type=Path, help="test the site in this folder, and not the server")


def pytest_configure(config):
    config.addinivalue_line("markers", "every_browser: tests something in which browsers differ")
    config.addinivalue_line("markers", "on_server: needs the server")
    config.addinivalue_line("markers", "on_site: needs the site")


def pytest_collection_modifyitems(config, items):
    def applies(item):
        if not config.getoption("--site", None):
            return not item.get_closest_marker("on_site")
        # What is patched in this process does not reach the site's Python.
        return not (item.get_closest_marker("on_server") or "monkeypatch" in item.fixturenames)

    config.hook.pytest_deselected(items=[item for item in items if not applies(item)])
    items[:] = filter(applies, items)


def pytest_generate_tests(metafunc):
    if "browser" in metafunc.fixturenames:
        is_marked = metafunc.definition.get_closest_marker("every_browser")
        names = list(_BROWSERS) if is_marked else ["chromium"]
        metafunc.parametrize("browser", names)


_BROWSERS = {"chromium": chromium, "firefox": firefox}


@pytest.fixture(scope="session")
def started(url, tmp_path_factory):
    """Gives the visitor with a named browser, which starts once, whatever the tests' order."""

    @cache
    def start(name):
        downloads = tmp_path_factory.mktemp("downloads")
        driver = browsers.enter_context(_BROWSERS[name](str(downloads)))
        return Visitor(driver, url, downloads)

    with ExitStack() as browsers:
        yield start


@pytest.fixture
def page(started, browser):
    visitor = started(browser)
    yield visitor
    assert visitor.leave() == []


@pytest.fixture
def game(page):
    """A running game. All is open but the last column, whose 1-2-1 proves its middle cell safe."""
    layout = masked(Layout.from_mines(3, 5, [(0, 4), (2, 4)]))
    page.open("#play")
    page.intercept(_DEAL, {"rows": 3, "cols": 5, "mines": 2, "layout": layout})
    page.click((0, 0))
    page.says((1, 3), "2")
    return page
