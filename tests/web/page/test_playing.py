"""Input in Play does what was meant, and what was played has a way back."""

from urllib.parse import urlsplit

import pytest
from served import serving
from visitor import LEFT, MIDDLE, PHONE, RIGHT, down, eventually, pause, up

from mssolve import Layout, Move, Recording
from mssolve.web import kept

COAST = """
const below = document.body.appendChild(document.createElement("hr"));
Object.assign(below.style, { position: "absolute", top: "3000px" });
let step = 0;
window.coasting = true;
const coast = () => {
    scrollTo(0, step++ % 2);
    // The touch stops it, as it does a flick.
    if (coasting) requestAnimationFrame(coast);
    if (step === 5) arguments[1]();
};
addEventListener("pointerup", () => { coasting = false; }, { once: true });
return new Promise((resolve) => { arguments[1] = resolve; coast(); });
"""


def nothing_else_happened(game):
    """Moves land in order, so once a flag has, every press before it has too."""
    game.click((2, 4), button=RIGHT)
    game.says((2, 4), "flag")
    game.says((1, 4), "covered")
    game.shows("#message", "Your move")


def test_a_running_game_goes_to_analyse_and_back_and_is_won(game):
    game.type(*["Right"] * 5, "f")
    game.shows("#counter", "1")
    game.click("Open in Analyse")
    game.says((1, 4), "covered, proved safe, best click")
    game.click("Back to the game", (0, 3))
    game.shows("#message", "You won")
    game.says((2, 4), "flag")


@pytest.mark.every_browser
def test_a_chord_opens_only_round_a_number(game):
    middle = [down(MIDDLE), up(MIDDLE)]
    left_first = [down(LEFT), down(RIGHT), up(RIGHT), up(LEFT)]
    right_first = [down(RIGHT), down(LEFT), up(LEFT), up(RIGHT)]
    game.mouse(game.at((1, 4)), *middle, *left_first)
    nothing_else_happened(game)
    game.mouse(game.at((2, 3)), *right_first)
    game.shows("#message", "You won")
    for chord in middle, left_first:
        game.click("New game")
        game.shows("#message", "Click anywhere")
        game.click((0, 0))
        game.says((1, 3), "2")
        nothing_else_happened(game)
        game.mouse(game.at((2, 3)), *chord)
        game.shows("#message", "You won")


@pytest.mark.every_browser
def test_flag_mode_never_opens_and_the_middle_button_never_pastes(game):
    game.click("Flag mode")
    game.click((0, 4), button=RIGHT)
    game.says((0, 4), "flag")
    game.click((0, 4))
    game.says((0, 4), "covered")
    game.click("#play [name=rows]")
    game.type("Ctrl+a")  # on Linux, the selection is what the middle button pastes
    game.run("addEventListener('paste', () => { window.pasted = true; })")
    game.click((1, 4), "#message", button=MIDDLE)
    nothing_else_happened(game)
    assert game.run("return window.pasted") is None


def test_a_touch_that_stops_a_scroll_or_begins_a_pinch_opens_nothing(game):
    game.resize(PHONE)
    game.touch([game.at((0, 4)), down(), pause(400), up()])
    game.says((0, 4), "flag")
    safe, other = game.at((1, 4)), game.at((1, 1))
    game.touch([safe, down(), up()], [other, down(), up()])
    game.run(COAST)
    game.touch([safe, down(), up()])
    nothing_else_happened(game)


def test_the_hint_the_odds_and_the_solver_ignore_a_wrong_flag(game):
    game.click("Hint", "Where should I look?")
    game.shows("#message", "Look at")
    assert "(1, 4)" not in game.text("#message")
    game.has("#play-grid", "!!it.querySelector('.clue')", True)
    game.click((1, 4), button=RIGHT)
    game.says((1, 4), "flag")
    assert "Look at" in game.text("#message")
    assert game.get("#play-grid", "!!it.querySelector('.clue')")
    game.click("Probabilities", "Flag mode")
    game.reload()
    game.has("#flagging", "it.ariaPressed", "true")
    game.says((1, 4), "flag, wrong.*")
    game.click("Let the solver move")
    game.shows("#message", "You won")
    assert game.text("#odds") == ""


def test_settings_wait_for_the_next_game_and_the_last_can_be_had_back(game):
    game.choose("#play [name=preset]", "expert")
    game.click("#no-guess")
    game.shows("#pending", "wait for New game")
    game.reload()
    game.says((1, 3), "2")
    game.has("#no-guess", "it.checked", True)

    game.click("New game")
    game.says((15, 29), "covered")
    assert game.text("#pending") == ""
    game.choose("#earlier", game.get("#earlier", "it.options[1].text"))
    game.says((1, 3), "2")
    game.has("#play [name=preset]", "it.value", "expert")


@pytest.mark.on_server
def test_a_game_outlives_the_server(page):
    with serving() as url:
        page.open("#play", url=url)
        page.choose("#play [name=preset]", "expert")
        page.click((15, 29))
        page.says((15, 29), "0")
    covered = eventually(lambda: page.get("#play-grid .covered", "it.id.split('-').slice(2)"))
    page.click(tuple(covered), button=RIGHT)
    page.shows("#message", "does not answer")
    with serving(urlsplit(url).port):
        page.click(tuple(covered), button=RIGHT)
        page.shows("#counter", "98")
        page.shows("#message", "Your move")
        page.reload()
        page.says((15, 29), "0")


def test_a_loss_by_a_chord_names_the_chord_and_the_wrong_flag(game):
    game.click((1, 4), button=RIGHT)
    game.click((0, 3))
    game.shows("#message", "The chord on (0, 3) trusted a wrong flag at (1, 4).")
    game.says((0, 3), "1, the click that was made")
    game.click("Review this game")
    game.shows("#verdict", "trusted a wrong flag at (1, 4).")


def test_a_wide_board_scrolls_to_the_hint(page):
    wide = Recording(Layout.from_mines(3, 90, [(0, 89), (2, 89)]), (Move("open", (0, 0), 0.0),))
    entry = {"id": "wide", "at": 0, "game": kept.KeptGame(wide).document(), "seconds": 0}
    page.open()
    page.run("sessionStorage.games = JSON.stringify([arguments[1]])", None, entry)
    page.open("#play", afresh=True)
    page.click("Hint", "Where should I look?")
    page.has((1, 88), "it.getBoundingClientRect().right < innerWidth - 270", True)
