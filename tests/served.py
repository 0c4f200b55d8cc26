"""A real server on loopback, and a real browser to look at it."""

import os
import shutil
import threading
from contextlib import contextmanager

import pytest

from mssolve.web.app import create_app
from mssolve.web.server import address, listen, server_for

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


@contextmanager
def serving():
    with listen(0) as listener:
        server = server_for(create_app())
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield address(listener)
        finally:
            server.should_exit = True
            thread.join()


def _no_browser(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"the browser tests need {reason}")


@contextmanager
def chromium():
    path = shutil.which("chromium") or _no_browser("`chromium` on the PATH")
    try:
        from playwright.sync_api import expect, sync_playwright
    except ImportError:
        _no_browser("the playwright package")
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@contextmanager
def visiting(browser, url):
    """Give a function that opens the page. A console error or a request elsewhere is a failure."""
    faults, contexts = [], []

    def visit(fragment="", device=DESKTOP):
        contexts.append(browser.new_context(**device))
        page = contexts[-1].new_page()
        page.on("console", lambda said: said.type == "error" and faults.append(said.text))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("request", lambda sent: sent.url.startswith(url) or faults.append(sent.url))
        page.goto(url + fragment)
        page.wait_for_selector("main[aria-busy=false]")
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []
