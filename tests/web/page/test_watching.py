"""Watch my game, with a canvas in place of the shared screen."""

from base64 import b64encode
from dataclasses import replace
from io import BytesIO
from random import Random

import pytest
from screenshots import scenes, skins
from visitor import eventually

from mssolve import Game, Layout

MINES = [(1, 4), (4, 4), (5, 0), (6, 3), (0, 8), (8, 0), (8, 4), (8, 8), (3, 7), (6, 7)]
# As on a whole screen, the page's own picture is in view, and a little late.
SHARE = """
const screen = Object.assign(document.createElement("canvas"), { width: 760, height: 400 });
const pen = screen.getContext("2d");
Object.assign(window, { game: new Image(), frames_sent: 0, delay: null });
setInterval(() => {
    const mirror = document.querySelector("#mirror canvas");
    pen.fillStyle = "teal";
    pen.fillRect(0, 0, 760, 400);
    if (game.naturalWidth) pen.drawImage(game, 20, 20);
    if (mirror.checkVisibility()) pen.drawImage(mirror, 400, 40, 324, 324);
}, 100);
navigator.mediaDevices.getDisplayMedia = async () => (window.stream = screen.captureStream());
"""
MARKED = "[...it.querySelectorAll(arguments[1])].map((each) => each.ariaLabel.match(/\\d+/g))"


def show(page, game):
    skin = replace(skins.classic(Random(5)), side=24, font="")
    scenes.window(skin, game.position.lines(), 10, Random(0))[0].save(file := BytesIO(), "PNG")
    address = f"data:image/png;base64,{b64encode(file.getvalue()).decode()}"
    page.run("const next = new Image(); next.onload = () => game = next; next.src = arguments[1]",
             None, address)  # fmt: skip


def marked(page, kind):
    return {(int(r), int(c)) for r, c, *_ in page.run(f"return {MARKED}", "#mirror", kind)}


@pytest.fixture
def watched(page):
    game = Game(Layout.from_mines(9, 9, MINES))
    game.open((0, 0))
    page.open("#watch")
    page.shows("#watch", "Ranked games forbid")
    page.run(SHARE)
    page.intercept("frames_sent++; await delay")
    show(page, game)
    page.click("Watch my game")
    page.shows("#watched", "10 mines")
    return game


def test_a_changing_game_is_followed_and_no_more_is_given_away_than_asked(page, watched):
    assert not marked(page, ".cell")
    page.type(" ")
    eventually(lambda: marked(page, ".clue"))
    assert not marked(page, ".safe")
    page.click("Show the cells")
    safe = eventually(lambda: marked(page, ".safe"))
    assert safe.isdisjoint(MINES)
    assert set() < marked(page, ".certain") <= {*MINES}

    sent = page.run("return frames_sent")
    page.run("return new Promise((done) => setTimeout(done, 500))")
    assert page.run("return frames_sent") == sent

    page.run("delay = new Promise((done) => window.hurry = done)")
    watched.open(*safe)
    show(page, watched)
    page.shows("#told", "Looking again")
    assert not marked(page, ".cell")
    page.run("hurry()")
    assert eventually(lambda: marked(page, ".safe")).isdisjoint({*safe, *MINES})
    page.choose("#strategy", "efficient")
    page.shows("#told", "Next clicks: ")
    assert marked(page, ".best").isdisjoint(MINES)
    page.click("Show the chances")
    eventually(lambda: marked(page, ".heat"))
    assert page.run("return JSON.stringify([localStorage, sessionStorage]).length") < 2000


def test_no_answer_moves_the_picture(page, watched):
    place = "JSON.stringify(it.getBoundingClientRect())"
    for size in (390, 720), (844, 340):
        page.resize(size)
        before = page.get("#mirror", place)
        page.click("#more", "#more")
        eventually(lambda: marked(page, ".safe"))
        assert page.get("#mirror", place) == before
        assert page.get("#told h2", "it.getBoundingClientRect().bottom") < size[1]
        page.click("#less", "#less")
        eventually(lambda: not marked(page, ".cell"))


def test_its_own_picture_is_never_taken_for_the_game(page, watched):
    page.run("return new Promise((done) => setTimeout(done, 200))")
    page.run("game = new Image()")
    page.shows("#told", "No Minesweeper board is in view")
    page.shows("#told", "Open a game")
    show(page, watched)
    page.shows("#watched", "10 mines")

    page.click("Play")
    page.back()
    page.shows("#watched", "10 mines")
    page.run("stream.getTracks()[0].dispatchEvent(new Event('ended'))")
    page.shows("#unshared", "The sharing has ended")
    assert page.run("return stream.active") is False


def test_no_permission_and_no_support_are_explained(page):
    page.open("#watch")
    refusal = "() => Promise.reject(new DOMException('', 'NotAllowedError'))"
    for stand_in, words in (refusal, "Nothing was shared"), ("undefined", "cannot share"):
        page.run(f"navigator.mediaDevices.getDisplayMedia = {stand_in}")
        page.click("Watch my game")
        page.shows("#unshared", words)
