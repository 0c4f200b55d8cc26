"""By touch, upright and on its side: the board stays put, and its answer is seen with it."""

from contextlib import contextmanager

import pytest
from visitor import CARELESS, eventually

from mssolve import Layout, Move, Recording
from mssolve.web.kept import KeptGame

UPRIGHT, ON_ITS_SIDE, LAPTOP = (390, 720), (844, 340), (1366, 650)
GRID = "main:not([hidden]) .grid"
# Every place and size that the board has in any frame.
TRACK = f"""
const seen = (window.places = new Set());
const look = () => {{
    seen.add(JSON.stringify(document.querySelector("{GRID}").getBoundingClientRect()));
    if (window.places === seen) requestAnimationFrame(look);
}};
look();
"""
# Unlike the visitor's aim, this scrolls nothing.
IN_VIEW = """
if (!it?.checkVisibility()) return null;
const { x, y, width, height } = it.getBoundingClientRect();
const point = { x: x + width / 2, y: y + height / 2 };
return it.contains(document.elementFromPoint(point.x, point.y)) ? point : null;
"""
SCROLLED = "[it.scrollLeft, it.scrollTop]"


class Hand:
    """Touches as the system sends them, so that the browser decides what scrolls."""

    def __init__(self, page):
        self.page, self._send = page, page.driver.execute_cdp_cmd

    def visit(self, fragment, size, afresh=False):
        self.page.resize(size)
        metrics = {"width": size[0], "height": size[1], "deviceScaleFactor": 1}
        self._send("Emulation.setDeviceMetricsOverride", {**metrics, "mobile": size != LAPTOP})
        self._send("Emulation.setTouchEmulationEnabled", {"enabled": True, "maxTouchPoints": 2})
        self.page.open(fragment, size, afresh=afresh)

    def leave(self):
        self._send("Emulation.setTouchEmulationEnabled", {"enabled": False})
        self.page.resize((800, 600))

    def sees(self, target, words=""):
        self.page.shows(target, words)
        return eventually(lambda: self.page.run(IN_VIEW, target))

    def touch(self, kind, *points):
        fingers = [{**point, "id": at} for at, point in enumerate(points)]
        self._send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})

    def tap(self, *targets):
        """It aims at them all first, as a quick finger does."""
        for point in [*map(self.sees, targets)]:
            self.touch("Start", point)
            self.touch("End")

    def drag(self, *fingers, until=None):
        """Each finger goes from one cell to another, after resting `until` something happens."""
        paths = [[*map(self.sees, finger)] for finger in fingers]
        self.touch("Start", *(start for start, _ in paths))
        if until:
            until()
        for share in 0.3, 0.6, 1:
            self.touch("Move", *({k: a[k] + share * (b[k] - a[k]) for k in a} for a, b in paths))
        self.page.run("return new Promise((done) => setTimeout(done, 120))")  # or it is a flick
        self.touch("End")

    @contextmanager
    def still(self):
        self.page.run(f"return new Promise(requestAnimationFrame).then(() => {{ {TRACK} }})")
        yield
        assert self.page.run("const { size } = places; places = null; return size") == 1


@pytest.fixture
def hand(page):
    yield (hand := Hand(page))
    hand.leave()


def play(hand, size, layout):
    game = KeptGame(Recording(layout, (Move("open", (0, 0), 0.0),))).document()
    entry = {"id": str(layout.mines), "at": 0, "game": game, "seconds": 0}
    hand.page.run("sessionStorage.games = JSON.stringify([arguments[1]])", None, entry)
    hand.visit("#play", size, afresh=True)
    hand.page.says((0, 0), "0")


@pytest.mark.parametrize("size", [UPRIGHT, ON_ITS_SIDE, LAPTOP], ids=str)
def test_the_board_never_moves_and_its_answer_is_in_view(page, hand, size):
    hand.visit("", size)
    with hand.still():
        hand.sees("Choose a screenshot")
        hand.sees("Paste")
        hand.drag([(7, 4), (1, 4)])
        hand.tap(*((5, col) for col in range(7)))
        hand.tap("Paint 2")
        page.has("Paint 2", "it.ariaPressed", "true")
        hand.drag([(1, 1), (1, 6)])
        page.holds("........./.222222../" + "........./" * 3 + "1111111../" + "........./" * 3)
        hand.sees("#answer h2", "Best click")
        page.run("it.scrollTop = 999", "#analyse aside")
        hand.tap("Why?")
        page.has("Why?", "it.ariaPressed", "true")
        hand.tap((4, 4))
        hand.sees("#why h2", "Why (4, 4)?")
        hand.tap((4, 4))
        page.has("#why", "it.hidden", True)

    play(hand, size, Layout.from_mines(3, 5, [(0, 4), (2, 4)]))
    with hand.still():
        hand.tap("Probabilities", "Hint")
        hand.sees("#message h2", "Hint")
        hand.drag([(0, 4), (0, 4)], until=lambda: page.says((0, 4), "flag.*"))
        hand.tap((0, 3))
        hand.sees("#message h2", "You won")

    page.send(CARELESS)
    hand.sees("#verdict h2", "Avoidable")
    with hand.still():
        hand.tap("Previous move")
        hand.sees("#verdict h2", "Safe")

    page.run("location.hash = '#drill'")
    hand.sees("#task h2", "Open a safe cell")
    with hand.still():
        hand.tap("#drill-grid .covered:not(.flag)")
        page.shows("#records", "of 1")
        hand.sees("#task h2")


def test_a_big_board_is_panned_and_pinched_and_scrolls_only_when_asked(page, hand):
    frame = "#analyse .frame"
    hand.visit("", UPRIGHT)
    hand.tap("Try an example")
    hand.sees("#answer h2", "Best click: (7, 18)")
    hand.sees((7, 18))
    assert page.get((7, 18), "it.offsetWidth") >= 32
    hand.tap("Paint 1")
    address = page.driver.current_url
    hand.drag([(7, 15), (7, 22)])
    eventually(lambda: not page.run(IN_VIEW, (7, 18)))
    hand.tap("#answer h2 .place")
    hand.sees((7, 18))
    assert page.driver.current_url == address
    with hand.still():
        hand.drag([(10, 20), (10, 22)], until=lambda: page.says((10, 20), "1.*"))
        page.says((10, 22), "1.*")
    hand.tap("Undo")
    hand.drag([(7, 17), (7, 16)], [(7, 19), (7, 20)])
    tile = eventually(lambda: page.get((7, 18), "it.offsetWidth"), lambda width: width > 60)
    hand.sees((7, 18))
    assert (page.driver.current_url, page.run("return visualViewport.scale")) == (address, 1)
    page.reload()
    page.has((7, 18), "it.offsetWidth", tile)
    hand.tap("Zoom")
    page.has(frame, "it.scrollWidth <= it.clientWidth", True)
    page.reload()
    page.has(frame, "it.scrollWidth <= it.clientWidth", True)

    play(hand, UPRIGHT, Layout.from_mines(16, 30, [(row, 9) for row in range(16)]))
    hand.drag([(5, 5), (5, 4)])
    scrolled = page.get("#play .frame", SCROLLED)
    page.reload()
    page.has("#play .frame", SCROLLED, scrolled)
    with hand.still():
        hand.tap("Size, rules")
        hand.sees("#earlier")
        hand.touch("Start", {"x": 320, "y": 420})  # on a mine, but it only closes the set-up
        hand.touch("End")
        page.has("#earlier", "it.checkVisibility()", False)
        hand.tap((2, 9))
        hand.sees("#message h2", "Lost (")
        page.says((2, 9), "exploded.*")
