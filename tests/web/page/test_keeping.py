"""What the page keeps is lost neither to another screen, nor to another tab, nor to an upgrade."""

import json

import pytest
from places import DATA
from visitor import CARELESS, ONE_TWO_ONE, RIGHT

# Written by the page of commit cfe0f7f.
STORED = json.loads((DATA / "page-storage-v1.json").read_text())


def earlier(page):
    return page.get("#earlier", "[...it.options].slice(1).map((each) => each.text)")


def restore(page, sample, fragment):
    page.open()
    store = (
        "sessionStorage.clear(); localStorage.clear(); Object.assign(localStorage, arguments[1])"
    )
    page.run(store, None, sample["storage"])
    page.open(fragment, afresh=True)


def test_a_finished_game_leaves_the_replay_and_play_on_leaves_the_settings(game):
    game.send(CARELESS)
    game.click("Move 1: avoidable")
    game.shows("#step", "Move 1 of 3")
    game.click("#to-play", (1, 4))
    game.shows("#message", "You won")
    game.back()
    game.reload()
    game.shows("#step", "Move 1 of 3")

    game.click("Play on")
    game.says((2, 6), "covered")
    game.reload()
    game.has("#play [name=preset]", "it.value", "beginner")
    game.has("#modern", "it.checked", True)
    game.click("#to-review", "Your last game")
    game.shows("#summary", "Won")


@pytest.mark.every_browser
def test_a_second_tab_follows_the_game(game):
    with game.second_tab("#play"):
        game.click((0, 4), button=RIGHT)
        game.says((0, 4), "flag")
    game.says((0, 4), "flag")
    assert earlier(game) == []


def test_a_game_that_two_tabs_took_different_ways_is_kept_twice(game):
    game.intercept("if (!window.release) await new Promise((done) => window.release = done)")
    game.click((0, 4), button=RIGHT)
    with game.second_tab("#play"):
        game.click((1, 4))
        game.shows("#message", "You won")
    game.run("release()")
    game.says((0, 4), "flag")
    game.says((1, 4), "covered")
    with game.second_tab("#play"):
        game.says((0, 4), "flag")
        assert ["won" in each for each in earlier(game)] == [True]


def test_a_tab_overwrites_neither_the_painting_nor_the_replay_of_another(game):
    game.click((1, 4), "Review this game")
    game.shows("#summary", "Won")
    game.paste(game.url + ONE_TWO_ONE)
    game.holds("121/.../")
    with game.second_tab("#review"):
        game.send(CARELESS)
        game.shows("#summary", "Lost")
        game.click("Analyse", "Paint 3", (1, 1))
        game.holds("121/.3./")
    game.click("Paint a flag", (1, 0), (1, 2), "Undo")
    game.holds("121/F../")
    game.click("#to-review")
    game.reload()
    game.shows("#summary", "Won")
    with game.second_tab(""):
        game.holds("121/F../")
        game.click(*["Undo"] * 3)
        game.holds("121/.3./")


def test_what_an_earlier_release_stored_and_its_addresses_open_whole(page):
    restore(page, STORED, "#review")
    page.shows("#step", "Move 2 of 3")
    page.shows("#reviewed", "Ann")
    assert page.run("return {...document.documentElement.dataset}") == {
        "theme": "dark",
        "colourBlind": "true",
    }

    page.click("#to-play")
    page.says((0, 4), "flag")
    page.has("#modern", "it.checked", False)
    page.has("#play [name=cols]", "it.value", "5")
    page.choose("#earlier", *earlier(page))
    page.says((2, 4), "exploded mine")

    page.click("Analyse")
    page.says((0, 12), "4, perhaps misread")
    page.has("#thumbnail img", "it.naturalWidth", 80)
    page.shows("#status", "50 mines")
    page.click("Redo")
    page.says((0, 12), "covered.*")
    page.click("Undo", "Undo")
    page.holds("121/F../")
    page.click("Undo")
    page.has("#analyse [name=mines]", "it.value", "10")

    for address in STORED["addresses"][::-1]:
        page.run("location.hash = arguments[1]", None, address)
        total, board = address.removeprefix("#mines=").split("&board=")
        page.shows("#status", f" {total} mines")
        page.holds(board)


def test_the_coachs_replays_the_drills_and_the_switches_that_were_stored_open_whole(page):
    restore(page, json.loads((DATA / "page-storage-v2.json").read_text()), "#coach")
    page.shows("#findings", "1 game: 0 won and 1 lost")
    page.has("#with-played", "it.checked", False)
    page.click("See it in Review")
    page.shows("#reviewed", "Ann")
    page.click("Coach", "Drills")
    page.shows("#task", "1-2 pattern")
    page.shows("#records", "of 1")
    page.click("Play")
    page.says((15, 29), "covered")
    page.has("#play .frame", "it.scrollLeft > 100", True)
    switches = "#flagging, #overlay, #underlay, #play .zoom"
    pressed = f"[...document.querySelectorAll('{switches}')].map((each) => each.ariaPressed)"
    page.has("#play", pressed, ["true"] * 4)
    page.has("#no-guess", "it.checked", True)
    page.has("#strategy", "[it.value, find('#theme').value]", ["efficient", "light"])
    offered = page.get("#backend", "[...it.options].map((each) => each.value)")
    page.has("#backend", "it.value", "cpsat" if "cpsat" in offered else "auto")

    page.run("sessionStorage.backend = JSON.stringify('one that is not offered')")
    page.open(ONE_TWO_ONE, afresh=True)
    page.says((1, 1), "covered, proved safe.*")
    page.has("#backend", "it.value", "auto")


def test_earlier_games_have_dates_and_no_repeats_and_only_trust_is_forgotten(game):
    game.click((2, 4), "Review this game", "Play on")
    game.says((2, 4), "covered")
    game.click("#to-review", "Play on", "New game")
    game.shows("#message", "Click anywhere")
    [only] = earlier(game)
    assert "lost" in only
    assert str(game.run("return new Date().getFullYear()")) in only

    game.click("Analyse", "#trust")
    game.choose("#strategy", "safest")
    game.reload()
    game.has("#strategy", "[it.value, find('#trust').checked]", ["safest", False])
