"""Whole games: the library's review, and the command."""

import json
import math
import random
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from oracle import all_layouts, around
from PIL import Image
from places import BOARDS
from replay_files import evfs

from mssolve import (
    COVERED,
    Game,
    Layout,
    Move,
    Recording,
    Review,
    deal,
    read_replay,
    review,
    review_moves,
    write_replay,
)
from mssolve.cli import cli

SAMPLE = BOARDS / "lost.evf"


def careless_game(seed):
    """Flags, right or wrong, and chords on them."""
    rng = random.Random(seed)
    game = Game(deal(3, 5, 3, (0, 0), seed=seed))
    moves = [Move("open", (0, 0), 0)]
    game.play(moves[0])
    while not game.over and len(moves) < 60:
        kind = rng.choice(["open", "flag", "chord", "chord", "chord"])
        moves.append(Move(kind, (rng.randrange(3), rng.randrange(5)), len(moves)))
        game.play(moves[-1])
    return Recording(game.layout, moves)


def test_the_verdicts_are_the_same_where_the_quick_count_gives_up(monkeypatch):
    games = [*map(careless_game, range(30)), read_replay(SAMPLE)]
    expected = [review(game, effort=1).moves for game in games]
    monkeypatch.setattr("mssolve.solver.analysis._QUICK_WORK", 0)
    assert [review(game, effort=1).moves for game in games] == expected


def test_each_risk_is_that_of_all_the_cells_that_the_click_opened():
    risky_chords = 0
    for recording in map(careless_game, range(80)):
        reviewed = review(recording, effort=1)
        game, risks = Game(recording.layout), []
        opening = [move for move in recording.moves if game.play(move) and move.kind != "flag"]
        assert [each.move for each in reviewed.moves] == opening
        for each in reviewed.moves[1:]:
            before = Game.replay(recording, each.index).position
            near = around(each.move.cell, 3, 5) if each.move.kind == "chord" else [each.move.cell]
            opened = {cell for cell in near if before[cell] == COVERED}
            layouts = all_layouts(before.without_flags())
            risks.append(sum(bool(mines & opened) for mines in layouts) / len(layouts))
            assert each.judgement.mine_probability == pytest.approx(risks[-1])
            assert (each.judgement.verdict == "safe") == (risks[-1] == 0)
            risky_chords += len(opened) > 1 and 0 < risks[-1] < 1
        assert reviewed.moves[0].judgement.verdict == "first"
        assert reviewed.survival == pytest.approx(math.prod(1 - risk for risk in risks))
        assert reviewed.state == Game.replay(recording).state.replace("playing", "unfinished")
    assert risky_chords > 2


def coin_flip(last):
    layout = Layout.from_mines(2, 3, [(0, 2)])
    return Recording(layout, [Move("open", (0, 0), 0), Move("flag", (0, 0), 1), Move(*last, 2)])


def test_the_figures_of_a_game():
    won, lost = review(coin_flip(("open", (1, 2)))), review(coin_flip(("open", (0, 2))))
    assert (won.state, won.bbbv, won.bbbv_solved, won.clicks) == ("won", 2, 2, (2, 1, 0))
    assert (won.seconds, won.bbbv_per_second, won.efficiency, won.survival) == (2, 1, 2 / 3, 0.5)
    assert (lost.state, lost.bbbv_solved, lost.loss) == ("lost", 1, "best-guess")


def test_a_first_click_on_a_mine_was_not_protected():
    recording = Recording(Layout.from_mines(1, 2, [(0, 0)]), [Move("open", (0, 0))])
    assert review(recording).survival == 0.5


def test_where_mines_move_only_what_was_proved_is_judged():
    judged, guesses = set(), 0
    for fixed in map(careless_game, range(30)):
        moving = review(replace(fixed, mode="lucky"), effort=1)
        assert moving.survival is None
        for usual, each in zip(review(fixed, effort=1).moves, moving.moves, strict=True):
            if 0 < usual.risk < 1:
                assert each.judgement is None
                guesses += 1
            elif usual.move.kind == "open":
                assert each.judgement == usual.judgement
                judged.add(each.verdict)
    assert judged == {"first", "safe", "avoidable"}
    assert guesses


def run(*arguments, **options):
    return CliRunner().invoke(cli, ["review", *map(str, arguments)], **options)


def test_the_json_of_one_game():
    answer = json.loads(run("-", "--json", input=write_replay(coin_flip(("open", (0, 2))))).stdout)
    assert (answer["state"], answer["board"]) == ("lost", ["B1X", "B1E"])
    assert answer["clicks"] == {"left": 2, "right": 1, "chord": 0}
    keys = ("kind", "cell", "seconds", "mine_probability", "verdict", "better")
    assert [[move[key] for key in keys] for move in answer["moves"]] == [
        ["open", [0, 0], 0, 0, "first", None],
        ["open", [0, 2], 2, 0.5, "best-guess", None],
    ]


def test_a_mode_that_moves_mines_is_named_and_gets_no_luck(tmp_path):
    path = tmp_path / "game.evf"
    path.write_bytes(write_replay(replace(coin_flip(("open", (0, 2))), mode="weak solvable")))
    answer = json.loads(run(path, "--json").stdout)
    assert (answer["mode"], answer["state"], answer["survival"]) == ("weak solvable", "lost", None)
    assert [move["verdict"] for move in answer["moves"]] == ["first", "unknown"]
    for shown in run(path).stdout, run(tmp_path).stdout:
        assert "'weak solvable'" in shown
        assert "50.0%" not in shown
        assert "lost (" not in shown
    assert "no odds in the mode" in run(path, "--image", tmp_path / "risks.svg").stderr
    clicked = CliRunner().invoke(cli, ["click", str(path), "0", "2", "--move", "1"])
    assert "no odds in the mode" in clicked.stderr
    analysed = CliRunner().invoke(cli, ["analyse", str(path), "--json"])
    assert json.loads(analysed.stdout)["fatal_click"] is None


def test_every_game_of_a_bundle_is_reviewed():
    bundle = evfs(*(write_replay(coin_flip(("open", (row, 2)))) for row in (0, 1)))
    games = json.loads(run("-", "--json", input=bundle).stdout)["games"]
    assert [game["state"] for game in games] == ["lost", "won"]


def test_the_image_may_not_be_the_replay(tmp_path):
    (path := tmp_path / "game.png").write_bytes(SAMPLE.read_bytes())
    assert "is the input" in run(path, "--image", path).stderr
    assert path.read_bytes() == SAMPLE.read_bytes()


def test_a_folder_is_totalled_and_a_bad_file_does_not_stop_it(tmp_path):
    (tmp_path / "a.evf").write_bytes(SAMPLE.read_bytes()[:40])
    (tmp_path / "b.evf").write_bytes(SAMPLE.read_bytes())
    (tmp_path / "no suffix").write_bytes(write_replay(coin_flip(("open", (0, 2)))))
    (tmp_path / "notes.txt").write_text("not a game")
    result = run(tmp_path, "--json")
    answer = json.loads(result.stdout)
    assert result.exit_code == 2
    assert ["error" in game for game in answer["games"]] == [True, False, False]
    totals = answer["totals"]
    assert (totals["lost"], totals["avoidable_losses"], totals["bad_luck_losses"]) == (2, 1, 1)
    assert "1 avoidable, 0 by a worse guess, 1 by bad luck" in run(tmp_path).stdout
    (tmp_path / "a.evf").unlink()
    assert run(tmp_path).exit_code == 0


@pytest.mark.parametrize(("text", "cause"), [("1.\n..", "not a recorded game"), ("", "empty")])
def test_what_is_no_replay_is_refused(text, cause):
    result = run("-", input=text)
    assert result.exit_code == 2
    assert cause in result.stderr


@pytest.mark.parametrize("seconds", [None, 0, 1.5])
def test_the_risks_are_drawn(tmp_path, seconds):
    moves = [Move("open", (0, 0), seconds and 0), Move("open", (0, 2), seconds)]
    data = write_replay(Recording(Layout.from_mines(2, 3, [(0, 2)]), moves))
    for name in ("risks.svg", "risks.png"):
        assert run("-", "--image", tmp_path / name, input=data).exit_code == 0
    assert "50.0% to survive" in ElementTree.parse(tmp_path / "risks.svg").find("{*}title").text
    with Image.open(tmp_path / "risks.png") as image:
        above_the_legend = image.crop((0, 0, image.width, image.height * 3 // 4))
        assert (18, 133, 79) in [colour for _, colour in above_the_legend.getcolors(2**20)]


def test_click_on_a_replay_agrees_with_its_review(tmp_path):
    path, verdicts = tmp_path / "game.evf", set()
    for recording in map(careless_game, range(25)):
        path.write_bytes(write_replay(recording))
        for each in review(read_replay(path)).moves:
            if each.move.kind == "open":
                words = ["click", path, *each.move.cell, "--move", each.number, "--json"]
                answer = json.loads(CliRunner().invoke(cli, [*map(str, words)]).stdout)
                assert answer["verdict"] == each.judgement.verdict
                assert answer["mine"] == pytest.approx(each.judgement.mine_probability)
                assert answer["mine"] + sum(answer["numbers"].values()) == pytest.approx(1)
                verdicts.add(answer["verdict"])
    assert verdicts >= {"first", "safe", "best-guess", "avoidable"}


@pytest.mark.parametrize("seed", range(12))
def test_the_moves_come_one_by_one_and_the_loss_first(seed):
    recording = careless_game(seed)
    whole = review(recording)
    *earlier, last = whole.moves
    expected = [last, *earlier] if whole.loss else [*earlier, last]
    assert list(review_moves(recording)) == expected
    assert Review.of(recording, expected) == whole


def test_the_loss_is_judged_before_any_other_move(monkeypatch):
    asked = []
    monkeypatch.setattr("mssolve.reviews.games.verdict_on", lambda *what: asked.append(what[1]))
    loss = next(review_moves(read_replay(SAMPLE)))
    assert asked == [[loss.move.cell]]
