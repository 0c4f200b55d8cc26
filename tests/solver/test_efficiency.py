"""`efficient` saves clicks, and takes no risk that `strong` would not."""

import hashlib
import random
from dataclasses import replace

import pytest
from oracle import all_layouts, around, draw, scattered

from mssolve import (
    COVERED,
    FLAG,
    Game,
    InputError,
    Move,
    Position,
    advise,
    analyse,
    deal,
    decide,
    next_clicks,
    solve,
)


def played(size, seed, strategy):
    """The game, its guesses and its clicks, each of which must change something."""
    game, guesses, clicks = Game(deal(*size, (0, 0), seed=seed)), [], [Move("open", (0, 0))]
    game.play(*clicks)
    while not game.over:
        turn = decide(game.position, strategy)
        guesses += turn.cells * turn.is_guess
        assert all(map(game.play, turn.moves)) if turn.moves else game.open(*turn.cells)
        clicks += turn.moves
    return game, guesses, clicks


@pytest.mark.parametrize("size", [(1, 30, 5), (9, 9, 10), (8, 13, 24)])
def test_it_makes_the_guesses_of_strong_and_flags_only_mines(size):
    for seed in range(12):
        game, guesses, _ = played(size, seed, "efficient")
        rival, rival_guesses, _ = played(size, seed, "strong")
        assert (game.state, guesses) == (rival.state, rival_guesses)
        assert all(map(game.layout.is_mine, game.position.find(FLAG)))


def test_it_beats_the_3bv_with_the_same_moves_on_every_system():
    games = [played((16, 16, 40), seed, "efficient") for seed in range(20)]
    wins = [game.layout.bbbv / len(clicks) for game, _, clicks in games if game.state == "won"]
    assert sum(wins) / len(wins) > 1.15
    moves = repr([(move.kind, move.cell) for _, _, clicks in games for move in clicks])
    assert hashlib.sha256(moves.encode()).hexdigest()[:12] == "d60bf9a41574"


@pytest.mark.parametrize("has_total", [True, False])
def test_no_click_rests_on_a_flag_or_on_an_unsure_cell(has_total):
    chords = 0
    for seed in range(300):
        rng, position = random.Random(seed), scattered(3, 5, 3, 0.6, seed)
        flags = [cell for cell in position.find(COVERED) if rng.random() < 0.4]
        unsure = {(rng.randrange(3), rng.randrange(5)) for _ in range(seed % 2)}
        plain = replace(position.with_cells(unsure, COVERED), mines=3 if has_total else None)
        seen = replace(plain.with_cells(flags, FLAG), unsure=unsure)
        if not (moves := next_clicks(seen)):
            continue
        *toggled, last = moves
        flagged = set(seen.find(FLAG)) ^ {move.cell for move in toggled}
        touched = set(around(last.cell, 3, 5)) if last.kind == "chord" else {last.cell}
        opened = touched.intersection(plain.find(COVERED)) - flagged
        layouts = all_layouts(plain)
        safe = {cell for cell in plain.find(COVERED) if not any(cell in each for each in layouts)}
        assert opened
        assert touched.isdisjoint(unsure)
        assert opened <= safe or not safe - unsure
        if last.kind == "chord":
            assert all(touched & flagged <= set(each) for each in layouts)
            assert len(touched & flagged) == seen[last.cell]
            assert opened <= safe
            chords += 1
        else:
            assert flagged <= set(seen.find(FLAG))
    assert chords > 20


def test_a_wrong_flag_takes_a_click_to_come_off():
    position = draw("0.", "00", mines=0).with_cell((0, 1), FLAG)
    assert next_clicks(position) == (Move("flag", (0, 1)), Move("open", (0, 1)))


def test_a_finished_board_has_no_clicks_and_a_new_one_starts_as_strong_does():
    assert next_clicks(draw("1.", mines=1)) == ()
    new = Position(9, 9, bytes([COVERED]) * 81, 10)
    [start] = decide(new, rule="modern").cells
    assert next_clicks(new, rule="modern") == (Move("open", start),)


def test_advice_and_solve_give_the_same_clicks():
    games = (played((9, 9, 14), seed, "efficient") for seed in range(20))
    game, guesses, clicks = next(each for each in games if each[0].state == "won" and each[1])
    found = solve(game.layout, (0, 0), strategy="efficient")
    assert {move.kind for move in clicks} == {"open", "flag", "chord"}
    assert list(found.recording.moves) == clicks
    assert [clicks[guess.index].cell for guess in found.guesses] == guesses
    for count in range(1, len(clicks)):
        before = Game.replay(found.recording, count)
        if (analysis := analyse(before.position)).safe:
            advice = advise(analysis, "efficient")
            assert advice.clicks == next_clicks(before.position)
            assert advice.best.cell in before.play(*advice.clicks)


def test_other_boards_are_refused_by_name():
    layout = deal(5, 5, 3, (0, 0), shape="hex", seed=1)
    position = Game(layout).position
    for call in (
        lambda: next_clicks(position),
        lambda: advise(analyse(position), "efficient"),
        lambda: solve(layout, strategy="efficient"),
    ):
        with pytest.raises(InputError, match="only on a plain rectangle"):
            call()
    with pytest.raises(InputError, match="past the limit"):
        next_clicks(Position(300, 300, bytes([COVERED]) * 90_000, 10))
