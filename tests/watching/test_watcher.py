"""The watcher, on drawn frames of games whose mines are known."""

import json
from dataclasses import replace
from functools import cache
from random import Random

import pytest
from pictured import same_fonts_everywhere  # noqa: F401
from PIL import Image, ImageDraw
from screenshots import scenes, skins, spoiling

from mssolve import Game, InputError, parse
from mssolve.formats.screenshot import PixelBox
from mssolve.model.rules import deal
from mssolve.render.documents.watching import watch_document
from mssolve.render.text.watching import page
from mssolve.watching.levels import LEVELS
from mssolve.watching.telling import Told, tell
from mssolve.watching.watcher import Watcher

# The numbers prove (2, 4) safe, and (5, 0) a mine.
ROWS = ["0001.....", "0001.....", "0001.....", "0001.....", "1101.....", ".112....."]
ROWS += ["........."] * 3
MINES = [(1, 4), (4, 4), (5, 0), (6, 3), (0, 8), (8, 0), (8, 4), (8, 8), (3, 7), (6, 7)]
NEW = ["." * 9] * 9
AT, SIDE = (60, 40), 24


def changed(rows, symbol, *cells):
    grid = [[*row] for row in rows]
    for row, col in cells:
        grid[row][col] = symbol
    return ["".join(row) for row in grid]


@cache
def sprites():
    """A picture of each symbol, so that a cell's pixels change only when the cell does."""
    symbols, tiles = "012345678.F*", {}
    image, box = drawn([symbols], 10)
    for col, symbol in enumerate(symbols):
        x = box.left + SIDE * col
        tiles[symbol] = image.crop((x, box.top, x + SIDE, box.bottom))
    tiles["X"] = tiles["*"].copy()
    tiles["X"].paste("red", mask=tiles["X"].convert("L").point(lambda level: 255 * (level > 150)))
    return tiles


def drawn(rows, mines):
    return scenes.window(
        replace(skins.classic(Random(5)), side=SIDE, font=""), rows, mines, Random(0)
    )


@cache
def blank_window(rows, cols, left):
    return drawn(["." * cols] * rows, left)


def frame(rows, mines=10, at=AT, size=(640, 480), onto=None):
    window, box = blank_window(len(rows), len(rows[0]), mines - "".join(rows).count("F"))
    image = onto or Image.new("RGB", size, "teal")
    image.paste(window, at)
    for row, line in enumerate(rows):
        for col, symbol in enumerate(line):
            place = at[0] + box.left + SIDE * col, at[1] + box.top + SIDE * row
            image.paste(sprites()[symbol], place)
    return image


def corner(row, col):
    box = blank_window(9, 9, 10)[1]
    return AT[0] + box.left + SIDE * col, AT[1] + box.top + SIDE * row


def pointed(image, row, col):
    (x, y), sprite = corner(row, col), spoiling.pointer("hand", SIDE)
    image.paste(sprite, (x, y), sprite)
    return image


def covered(image, *box):
    ImageDraw.Draw(image).rectangle(box, "lightyellow", "black")
    return image


def last(*frames, **settings):
    """Between frames the state is only JSON, as on the page."""
    state = json.dumps(Watcher(**settings).to_json())
    for each in frames:
        watcher = Watcher.from_json(json.loads(state))
        answer, state = watcher.see(each), json.dumps(watcher.to_json())
    assert len(state) < 3000
    return answer


@pytest.mark.parametrize(("size", "seed"), [((9, 9, 10), 1), ((14, 22, 12), 2)])
def test_a_game_is_followed_to_its_win(size, seed):
    game, watcher = Game(deal(*size, (4, 4), rule="modern", seed=seed)), Watcher()
    cells = [(4, 4)]
    while True:
        answer = watcher.see(frame(game.position.lines(), size[2]))
        assert answer.position == game.position
        if game.over:
            break
        cells = (
            sorted(answer.analysis.safe)[:3]
            or [cell for cell in [*cells, *game.position.find(9)] if not game.layout.is_mine(cell)][
                :2
            ]
        )
        game.open(*cells)
    assert (game.state, answer.state) == ("won", "won")


def test_a_pointer_over_a_number_or_the_counter_costs_nothing():
    def spoilt():
        return covered(pointed(frame(ROWS), 5, 3), *AT, AT[0] + 110, corner(0, 0)[1] - 12)

    alone = last(spoilt())
    assert alone.position.unsure
    assert alone.position.mines is None
    assert last(frame(ROWS), spoilt()) == last(frame(ROWS))


def test_a_new_game_inherits_no_number_and_no_total():
    other = changed(NEW, "3", (5, 3))
    spoilt = covered(pointed(frame(other, 30), 5, 3), *AT, AT[0] + 110, corner(0, 0)[1] - 12)
    for before in ROWS, changed(NEW, "2", (5, 3)):
        position = last(frame(before), spoilt).position
        assert (position.lines(), position.mines) == (NEW, None)
    assert last(frame(ROWS), frame(NEW, 20)).position.mines == 20
    assert last(frame(NEW), frame(NEW, 20)).position.mines == 20


def test_a_number_that_seems_to_change_is_doubted_but_a_click_can_be_taken_back():
    played = changed(ROWS, "1", (2, 4))
    assert last(frame(played), frame(changed(ROWS, "2", (2, 4)))).position.unsure == {(2, 4)}
    assert last(frame(played), frame(ROWS)).position.lines() == ROWS


def test_a_covered_cell_out_of_sight_stays_safe_but_forces_no_guess():
    assert (2, 4) in last(frame(ROWS), pointed(frame(ROWS), 2, 4)).analysis.safe
    stuck = changed(NEW, "1", (0, 0), (0, 8), (8, 0), (8, 8))
    assert "you must guess" in tell(last(frame(stuck))).headline
    hidden = last(frame(stuck), pointed(frame(stuck), 1, 1))
    assert (1, 1) in hidden.position.unsure
    assert "you must guess" not in tell(hidden).headline


@pytest.mark.parametrize(
    ("rows", "held"),
    [
        (ROWS, [(7, 7)]),
        (ROWS, [(1, 4)]),
        (ROWS, [(1, 4), (2, 4), (3, 4)]),
        (changed(ROWS, "F", (7, 7), (7, 8), (8, 7)), [(8, 8)]),
        (NEW, [(4, 4)]),
    ],
)
def test_a_cell_that_is_held_down_is_no_zero(rows, held):
    assert last(frame(rows), frame(changed(rows, "0", *held))) == last(frame(rows))


def test_a_half_drawn_opening_gets_no_answer():
    half = frame(ROWS[:3] + NEW[3:])
    assert last(frame(NEW), half).analysis is None
    assert last(frame(NEW), half, frame(ROWS)).position.lines() == ROWS


@pytest.mark.parametrize("part", [(2, 2, 7, 7), (-3, 6, 12, 12), (-3, -1, 12, 12)])
def test_a_hidden_board_gets_no_answer_until_it_is_back(part):
    hidden = covered(frame(ROWS), *corner(*part[:2]), *corner(*part[2:]))
    for frames in [hidden], [hidden, hidden]:
        withdrawn = watch_document(last(frame(ROWS), *frames))
        assert (withdrawn["position"], withdrawn["safe"]) == (None, [])
    assert last(frame(ROWS), hidden, frame(ROWS)) == last(frame(ROWS))


def test_a_moved_or_resized_board_is_found_after_a_frame_with_no_answer():
    moved = frame(ROWS, at=(300, 100))
    assert last(frame(ROWS), moved).analysis is None
    x, y = corner(0, 0)
    assert last(frame(ROWS), moved, moved).box[:2] == pytest.approx((x + 240, y + 60), abs=2)
    zoomed = frame(ROWS).resize((896, 672))
    assert last(frame(ROWS), zoomed, zoomed).position == last(frame(ROWS)).position
    larger = frame(["." * 12] * 12, 25)
    assert last(frame(NEW), larger, larger).position.cols == 12


@pytest.mark.parametrize("shown", [MINES, []])
def test_the_fatal_click_is_judged_on_what_was_seen_before(shown):
    answer = last(frame(ROWS), frame(changed(changed(ROWS, "*", *shown), "X", (3, 7))))
    assert (answer.state, answer.fatal.cell, answer.fatal.verdict) == ("lost", (3, 7), "avoidable")
    assert answer.fatal.mine_probability < 0.5
    assert "avoidable" in tell(answer).details[0]


def test_no_click_is_blamed_if_the_mines_look_alike():
    answer = last(frame(ROWS), frame(changed(ROWS, "*", *MINES)))
    assert (answer.state, answer.fatal) == ("lost", None)


def test_it_turns_to_another_board_only_when_that_is_played():
    def both(other):
        return frame(other, at=(340, 40), onto=frame(ROWS))

    watcher = Watcher()
    ours = watcher.see(frame(ROWS))
    assert watcher.see(both(ROWS)) == ours
    assert watcher.look_around(both(ROWS)) == watcher.look_around(both(ROWS)) == ours
    played = changed(ROWS, "1", (2, 4))
    assert watcher.look_around(both(played)).analysis is None
    assert watcher.see(both(played)).position.lines() == played


def test_a_copy_that_changes_with_the_game_is_never_followed():
    watcher, rows = Watcher(), ROWS
    box = watcher.see(frame(rows)).box
    for cell in (2, 4), (3, 4), (0, 4):
        before, rows = rows, changed(rows, "1", cell)
        for copy in before, rows:
            shown = frame(copy, at=(340, 40), onto=frame(rows))
            assert (watcher.see if copy is before else watcher.look_around)(shown).box == box


def test_each_level_gives_away_more():
    answer = last(frame(ROWS))
    told = {level: tell(answer, level) for level in LEVELS}
    assert told["exists"] == Told("There is a safe cell: you need not guess.")
    assert {mark for _, mark in told["where"].marks} == {"clue"}
    assert {((2, 4), "safe"), ((5, 0), "mine")} <= set(told["cells"].marks)
    assert [level for level in LEVELS if told[level].shows_chances] == ["chances"]
    assert "is safe" in told["why"].details[0]


def test_a_box_chooses_the_board():
    two = frame(NEW, 20, at=(340, 40), onto=frame(ROWS))
    assert last(two, box=PixelBox(330, 90, 900, 330)).position.mines == 20
    with pytest.raises(InputError, match="nothing of the screen"):
        last(two, box=PixelBox(700, 0, 900, 330))


def test_a_given_total_replaces_the_counter():
    assert last(frame(ROWS), mines=12).position == parse("\n".join(ROWS), mines=12)
    assert last(frame(ROWS), mines=1).state == "impossible"


@pytest.mark.parametrize("state", [None, [], {}, {**Watcher().to_json(), "view": [[0] * 4, 1, 2]}])
def test_a_spoilt_state_is_refused(state):
    with pytest.raises(InputError, match="state of a watcher"):
        Watcher.from_json(state)


def test_efficient_clicks_are_told_once_the_cells_are():
    answer = replace(last(frame(ROWS)), strategy="efficient")
    clicks = watch_document(answer)["next_clicks"]
    assert clicks[-1]["kind"] in ("open", "chord")
    for level in LEVELS:
        text = page(answer, tell(answer, level), colour=False, width=200)
        assert ("Next clicks" in text) == (level not in ("exists", "where"))
    assert "next_clicks" not in watch_document(last(frame(ROWS)))


def test_a_click_on_a_board_whose_cells_have_no_twins_needs_no_search(monkeypatch):
    def shaded(rows):
        image = frame(rows)
        image.paste(
            "black", mask=Image.linear_gradient("L").resize(image.size).point(lambda at: at // 4)
        )
        return image

    watcher, after = Watcher(), changed(ROWS, "1", (2, 4))
    watcher.see(shaded(ROWS))
    monkeypatch.setattr("mssolve.formats.pictures.grids.seeds_of", lambda image: [])
    assert watcher.see(shaded(after)).position.lines() == after
