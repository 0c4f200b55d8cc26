"""Verdicts, against perfect play by brute force."""

import json
import random
from collections import Counter
from itertools import product

import pytest
from click.testing import CliRunner
from oracle import all_layouts, draw, exact_probabilities, small_position
from perfect import perfect_play

import mssolve
from mssolve import (
    COVERED,
    BudgetError,
    Game,
    InputError,
    advise,
    analyse,
    deal,
    decide,
    judge,
    solver,
)
from mssolve.cli import cli


def midgame_guesses(count):
    for seed in range(count):
        game = Game(deal(12, 16, 40, (0, 0), seed=seed))
        game.open((0, 0))
        while not game.over and not (decision := decide(game.position)).is_guess:
            game.open(*decision.cells)
        if not game.over:
            yield game.position


def test_every_cell_of_an_endgame_is_judged_exactly():
    seen = Counter()
    for position in map(small_position, range(400)):
        chances = exact_probabilities(position)
        if not chances or len(all_layouts(position)) > 40 or min(chances.values()) == 1:
            continue
        wins = perfect_play(position)
        most, has_safe = max(wins.values()), 0 in chances.values()
        for cell, chance in chances.items():
            judged = judge(position, cell)
            if chance == 0:
                expected = "safe"
            elif "forced 50/50" in judged.reason:
                assert (chance, wins[cell]) == (0.5, most)
                expected = "best-guess"
            elif chance == 1 or has_safe:
                expected = "avoidable"
            else:
                expected = "best-guess" if wins[cell] == most else "worse-guess"
            assert judged.verdict == expected
            assert judged.mine_probability == pytest.approx(float(chance))
            assert judged.win_probability == pytest.approx(wins[cell])
            assert judged.rating == pytest.approx(wins[cell] / most)
            assert (judged.better is None) == (expected in ("safe", "best-guess"))
            assert judged.better is None or wins[judged.better] == most
            seen[expected] += 1
    assert min(seen.values()) > 50


def test_mirror_images_get_the_same_verdict():
    rng = random.Random(1)
    for position in midgame_guesses(6):
        row, col = cell = rng.choice(sorted(position.find(COVERED)))
        lines, own = position.lines(), judge(position, cell, effort=1)
        images = {
            (row, position.cols - 1 - col): [line[::-1] for line in lines],
            (position.rows - 1 - row, col): lines[::-1],
            (col, row): ["".join(column) for column in zip(*lines, strict=True)],
        }
        for place, image in images.items():
            other = judge(draw(*image, mines=position.mines), place, effort=1)
            assert (other.verdict, other.rating) == (own.verdict, own.rating)


def test_cells_that_mirror_one_another_get_the_same_rating():
    position = draw("1.......", *["........"] * 7, mines=12)
    for row, col in [(0, 1), (0, 2), (0, 7), (2, 5)]:
        one, other = judge(position, (row, col)), judge(position, (col, row))
        assert (one.verdict, one.rating) == (other.verdict, other.rating)


def test_the_guess_that_play_makes_rates_1_however_deep_the_search():
    middle = [each for each in midgame_guesses(12) if 60 < each.cells.count(COVERED) < 180]
    assert middle
    for position in middle:
        assert judge(position, decide(position).cells[0]).rating == 1


def test_the_advised_click_rates_1_and_a_wild_one_is_blamed():
    blamed = 0
    for position in midgame_guesses(12):
        analysis = analyse(position)
        best = advise(analysis, effort=1).best
        judged = judge(position, best.cell, effort=1)
        assert (judged.verdict, judged.rating) == ("best-guess", 1)
        for row, col in position.find(COVERED):
            if 0.6 < analysis.probabilities[row][col] < 1 and best.mine_probability < 0.25:
                assert judge(position, (row, col), effort=1).verdict == "worse-guess"
                blamed += 1
    assert blamed > 3


def test_a_forced_coin_flip_is_never_blamed_although_safer_cells_remain():
    top = [start + "." * 17 for start in ("..F", "36F", "FFF")]
    position = draw(*top, *["." * 20] * 9, mines=50)
    for cell in [(0, 0), (0, 1)]:
        judged = judge(position, cell)
        assert (judged.verdict, judged.rating, judged.win_probability) == ("best-guess", 1, None)


def test_only_a_protected_click_is_first():
    position = draw(*["....."] * 5, mines=5)
    assert judge(position, (2, 2), rule="classic").verdict == "first"
    assert judge(position, (2, 2)).mine_probability == pytest.approx(0.2)


def test_a_forced_coin_flip_is_not_blamed_while_a_safe_cell_waits():
    judged = judge(draw("..F.....", "13F.....", "011.....", mines=5), (0, 0))
    assert (judged.verdict, judged.better, judged.rating) == ("best-guess", None, 1)


def test_a_verdict_rests_on_no_flag():
    position = draw("f1.", mines=1)
    assert [judge(position, (0, col)).verdict for col in (0, 2)] == ["best-guess"] * 2
    assert judge(position, (0, 2), trust_flags=True).verdict == "safe"


def test_an_opened_cell_cannot_be_judged():
    with pytest.raises(InputError, match="already open"):
        judge(draw("1."), (0, 0))


def run(text, *arguments):
    return CliRunner().invoke(cli, [arguments[0], "-", *arguments[1:]], input=text)


def test_the_command_adds_the_verdict():
    answer = json.loads(run("mines: 1\n.1..", "click", "0", "0", "--json").stdout)
    assert (answer["mine"], answer["verdict"], answer["better"]) == (0.5, "avoidable", [0, 3])
    assert (answer["win_probability"], answer["rating"]) == (0.5, 0.5)


def test_a_lost_game_is_judged_without_hindsight():
    lost = run("11\nME", "click", "1", "0").stdout
    hint = json.loads(run(lost, "explain", "--hint", "--json").stdout)
    assert (hint["safe_exists"], hint["lost"]) == (False, True)
    assert hint["summary"].startswith("This game is lost")
    assert json.loads(run(lost, "explain", "1", "1", "--json").stdout)["verdict"] == "undecided"


def test_a_position_that_cannot_be_counted_still_gets_a_verdict(monkeypatch):
    def too_tangled(*_, **__):
        raise BudgetError("too tangled")

    monkeypatch.setattr(solver, "outcomes", too_tangled)
    answer = json.loads(run("mines: 1\n.1..", "click", "0", "0", "--json").stdout)
    assert (answer["status"], answer["numbers"], answer["verdict"]) == (
        "estimate",
        None,
        "avoidable",
    )


def test_a_first_guess_that_is_remembered_is_judged_as_it_was_afresh(monkeypatch):
    def verdicts():
        for mines, corner, effort in product((8, 20), ("1", "2"), (0.1, 0.3)):
            position = mssolve.parse("\n".join([corner + "." * 7, *["." * 8] * 7]), mines=mines)
            for cell in ((0, 1), (4, 4)):
                yield mssolve.judge(position, cell, effort=effort)

    monkeypatch.setattr("mssolve.solver.comparison.STARTS", starts := {})
    monkeypatch.setattr("mssolve.solver.comparison._MOST_STARTS", 0)
    afresh = list(verdicts())
    monkeypatch.setattr("mssolve.solver.comparison._MOST_STARTS", 100)
    assert list(verdicts()) == list(verdicts()) == afresh
    assert len(starts) == len(afresh)
