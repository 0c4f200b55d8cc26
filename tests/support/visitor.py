"""Someone at the page, with a mouse, a keyboard and fingers.

A target is a cell `(row, col)`, a CSS selector that begins with `#`, or the name of a button.
"""

import json
import re
import time
from base64 import b64encode
from contextlib import contextmanager

from mssolve import Layout, Move, Recording
from mssolve.formats.replays import write_replay

DESKTOP, PHONE, PHONE_ON_ITS_SIDE = (1024, 640), (390, 844), (667, 320)
ZOOMED = (640, 400)  # 1280x800, at 200%
LEFT, MIDDLE, RIGHT = range(3)
KEYS = {
    **{
        "Backspace": "\ue003",
        "Tab": "\ue004",
        "\n": "\ue007",
        "Ctrl": "\ue009",
        "End": "\ue010",
        "Home": "\ue011",
    },
    **{"Left": "\ue012", "Up": "\ue013", "Right": "\ue014", "Down": "\ue015"},
}
ONE_TWO_ONE = "#mines=2&board=121/.../"
# Moves 1 and 3 are risks that need not have been taken, and the last is fatal.
_CLICKS = [(0, 0), (0, 6), (1, 4), (0, 4)]
CARELESS = write_replay(
    Recording(
        Layout.from_mines(3, 7, [(0, 4), (2, 4), (1, 6)]),
        tuple(Move("open", cell, float(at)) for at, cell in enumerate(_CLICKS)),
        player="<b>Ann</b>",
    )
)

_PATIENCE = 30  # seconds, for a busy machine
_FIND = """
const find = (target) => {
    const screen = document.querySelector("main:not([hidden])")?.id;
    if (Array.isArray(target)) return find(`#${screen}-grid-${target.join("-")}`);
    if (target.startsWith("#")) return document.querySelector(target);
    const buttons = (document.querySelector("dialog[open]") ?? document).querySelectorAll("button");
    const isNamed = (each) => (each.ariaLabel ?? each.textContent).startsWith(target);
    return [...buttons].find((each) => isNamed(each) && each.checkVisibility() && !each.disabled);
};
const it = arguments[0] && find(arguments[0]);
"""
_AIM = """
if (!it?.checkVisibility()) return null;
it.scrollIntoView({ block: "nearest", inline: "nearest" });
const { x, y, width, height } = it.getBoundingClientRect();
const point = { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
return it.contains(document.elementFromPoint(point.x, point.y)) ? point : null;
"""
_SEND_FILE = """
const [, kind, files] = arguments;
const data = new DataTransfer();
for (const [name, bytes] of files) data.items.add(new File([new Uint8Array(bytes)], name));
const event = new Event(kind, { bubbles: true, cancelable: true });
Object.assign(event, { clipboardData: data, dataTransfer: data });
document.activeElement.dispatchEvent(event);
"""
_FORGET = """
Storage.prototype.setItem = () => {};
try { localStorage.clear(); sessionStorage.clear(); } catch {}
"""
_INTERCEPT = """
const [, given] = arguments;
const passed = async (route, body) => (await (SOURCE)(route, body)) ?? body;
const [send, { postMessage }] = [fetch, Worker.prototype];
window.fetch = async (path, options) => {
    if (options?.method !== "POST") return send(path, options);
    const body = await passed(path.replace("private/", ""), options.body);
    return send(path, { ...options, body, signal: null });
};
Worker.prototype.postMessage = async function (order, ...rest) {
    if (order.route) order.body = await passed(order.route, order.body);
    postMessage.call(this, order, ...rest);
};
"""
_WITH_MODULES = """
const { src } = document.querySelector("script[type=module]");
const modules = ["api.js", "transport.js"].map((name) => import(new URL(name, src)));
return Promise.all(modules).then(async ([{ Latest, post }, { batches }]) => { %s });
"""
_ASK = """
const [, route, base64] = arguments;
const body = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)).buffer;
return JSON.stringify((await Array.fromAsync(batches(route, body))).flat());
"""
_ON_COPY = """
document.addEventListener("copy", (event) => {
    event.clipboardData.setData("text/plain", arguments[1]);
    event.preventDefault();
}, { once: true });
"""


def down(button=LEFT):
    return {"type": "pointerDown", "button": button}


def up(button=LEFT):
    return {"type": "pointerUp", "button": button}


def pause(milliseconds=0):
    return {"type": "pause", "duration": milliseconds}


def eventually(look, is_right=bool):
    """Wait until what `look` returns is right, and return it."""
    end, gap = time.monotonic() + _PATIENCE, 0.015
    while not is_right(seen := look()):
        assert time.monotonic() < end, f"still {seen!r}"
        time.sleep(gap := min(1.5 * gap, 0.2))  # asking often would slow a busy machine further
    return seen


class Visitor:
    def __init__(self, driver, url, downloads):
        self.driver, self.url, self._downloads = driver, url, downloads
        self._faults, self._size, self._visit = [], None, 0
        # Chromium is spoken to in its own protocol, since BiDi doubles the cost of loading a page.
        self._cdp = driver.execute_cdp_cmd if driver.name == "chrome" else None
        if not self._cdp:
            driver.script.add_javascript_error_handler(self._faults.append)

    def open(self, fragment="", size=DESKTOP, url=None, afresh=False):
        self._visit += afresh
        self.resize(size)
        self._load(lambda: self.driver.get(f"{url or self.url}?{self._visit}{fragment}"))

    @contextmanager
    def second_tab(self, fragment):
        first, size = self.driver.current_window_handle, self._size
        self.driver.switch_to.new_window("tab")
        try:
            self._size = None
            self.open(fragment)
            yield
        finally:
            self.driver.close()
            self.driver.switch_to.window(first)
            self._size = size

    @contextmanager
    def preloading(self, source):
        """Run `source` before the page's own scripts. For Chromium only."""
        script = self._cdp("Page.addScriptToEvaluateOnNewDocument", {"source": source})
        try:
            yield
        finally:
            self._cdp("Page.removeScriptToEvaluateOnNewDocument", script)

    def intercept(self, source, given=None):
        """Run `source` on each question's `route` and `body`. It may wait, or give a new body."""
        self.run(_INTERCEPT.replace("SOURCE", f"async (route, body) => {{{source}}}"), None, given)

    def ask(self, route, body):
        """The parts of the solver's answer, by the page's own way to it."""
        if not self.driver.current_url.startswith(self.url):
            self.open()
        base64 = b64encode(body.encode() if isinstance(body, str) else body).decode()
        return json.loads(self.run_with_api(_ASK, route, base64))

    def leave(self):
        """Have the next visit start afresh, and return the errors that scripts have raised."""
        self.run(_FORGET)
        self._visit += 1
        if self._cdp:
            log = self.driver.get_log("browser")
            self._faults += [each for each in log if each["source"] != "network"]
        faults, self._faults[:] = self._faults[:], []
        return faults

    def resize(self, size):
        if size != self._size:
            viewport = {"width": size[0], "height": size[1]}
            if self._cdp:
                metrics = {**viewport, "deviceScaleFactor": 1, "mobile": False}
                self._cdp("Emulation.setDeviceMetricsOverride", metrics)
            else:
                window = self.driver.current_window_handle
                self.driver.browsing_context.set_viewport(context=window, viewport=viewport)
            self._size = size
            eventually(lambda: self.run("return innerWidth") == size[0])

    def reload(self):
        self._load(self.driver.refresh)

    def back(self):
        self.run("history.back()")

    def _load(self, navigate):
        """A driver may return while the old page is still there, so that is marked as busy."""
        self.run("for (const each of document.querySelectorAll('main')) each.ariaBusy = true")
        navigate()
        eventually(lambda: self.run("return !!document.querySelector('main[aria-busy=false]')"))

    def run(self, script, target=None, *arguments):
        """Run `script`, in which `it` is the target and `find` looks up others."""
        return self.driver.execute_script(_FIND + script, target, *arguments)

    def run_with_api(self, script, *arguments):
        """Run `script`, which may await the page's own `Latest`, `post` and `batches`."""
        return self.run(_WITH_MODULES % script, None, *arguments)

    def get(self, target, expression):
        return self.run(f"return it && ({expression})", target)

    def has(self, target, expression, value):
        eventually(lambda: self.get(target, expression), lambda seen: seen == value)

    def text(self, target):
        seen = self.get(target, "it.checkVisibility() ? it.innerText : ''")
        return (seen or "").replace("\xa0", " ")

    def shows(self, target, words):
        eventually(lambda: self.text(target), lambda seen: words in seen)

    def says(self, cell, pattern):
        """What a screen reader says of `cell`."""
        matches = re.compile(f".*: {pattern}").fullmatch
        eventually(lambda: self.get(cell, "it.ariaLabel") or "", matches)

    def holds(self, board):
        """The board in the address."""
        self.has("#analyse", "location.hash.split('board=')[1]", board)

    def at(self, target):
        """A move to `target`, once it is in view with nothing over it."""
        return {"type": "pointerMove", **eventually(lambda: self.run(_AIM, target))}

    def mouse(self, *actions):
        self._act(_pointer("mouse", "mouse", actions))

    def touch(self, *fingers):
        self._act(*(_pointer(f"finger {n}", "touch", each) for n, each in enumerate(fingers)))

    def click(self, *targets, button=LEFT):
        for target in targets:
            self.mouse(self.at(target), down(button), up(button))

    def type(self, *strokes):
        """Each stroke is a key, or keys held together as in "Ctrl+z"."""
        actions = []
        for stroke in strokes:
            keys = [KEYS.get(key, key) for key in stroke.split("+")]
            actions += [{"type": "keyDown", "value": key} for key in keys]
            actions += [{"type": "keyUp", "value": key} for key in reversed(keys)]
        self._act({"id": "keyboard", "type": "key", "actions": actions})

    def fill(self, field, text):
        self.run("it.focus(); it.select()", field)
        self.type("Backspace", *str(text), "Tab")

    def choose(self, menu, value):
        change = "it.dispatchEvent(new Event('change', { bubbles: true }))"
        self.run(f"it.focus(); it.value = arguments[1]; {change}", menu, value)

    def paste(self, text):
        self.run(_ON_COPY, None, text)
        self.type("Ctrl+c", "Ctrl+v")

    def send(self, data, how="drop"):
        """`data` is one file's bytes, or those of several by name."""
        files = data if isinstance(data, dict) else {"board": data}
        self.run(_SEND_FILE, None, how, [(name, list(each)) for name, each in files.items()])

    def download(self, target, name):
        file = self._downloads / name
        self.click(target)
        eventually(lambda: file.exists() and file.stat().st_size)
        data = file.read_bytes()
        file.unlink()
        return data

    def _act(self, *sources):
        self.driver.execute("actions", {"actions": sources})


def _pointer(name, kind, actions):
    parameters = {"pointerType": kind}
    return {"id": name, "type": "pointer", "parameters": parameters, "actions": list(actions)}
