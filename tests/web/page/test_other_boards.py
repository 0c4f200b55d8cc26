"""Other shapes, and levels: through the routes, and in a browser."""

import json

import httpx
import pytest
from click.testing import CliRunner

from mssolve import formats
from mssolve.cli import cli

# The 1 in view proves the mine at (4, 0), which hides a number.
HEXCELLS = "Hexcells level v1\nTitle\nAuthor\n\n\n" + "\n".join(
    ["....|+", "......", "O+..x.", "......", "x+....", "......", "......", "......", "o+..o."]
)
_NODE = (
    "<NODE><ID>{0}</ID><EDGES>{1}</EDGES><POS>{2},0</POS><HAS_MINE>{3}</HAS_MINE>"
    "<POLY><POINTS>-5,-5,5,-5,0,5</POINTS></POLY></NODE>"
)
_NODES = ("a", "&lt;b>", 0, "true"), ("&lt;b>", "a,c", 10, "false"), ("c", "&lt;b>", 20, "false")
TAMETSI = (
    f"<PUZZLE><GRAPH>{''.join(_NODE.format(*node) for node in _NODES)}</GRAPH>"
    "<HINT><IDS>&lt;b>,c</IDS><COLOR>RED</COLOR></HINT></PUZZLE>"
)
GRAPH = {"mines": 1, "cells": ["a", "b", "c"], "clues": [{"cells": ["a", "b"], "mines": 1}]}


def seen_in(view):
    keys = {key: view[key] for key in ("lines", "known", "labels")}
    return {**keys, "mines": view["game"]["mines"], "level": view["game"]["level"]}


@pytest.mark.parametrize("shape", ["square", "orthogonal", "hex", "triangle", "knight"])
def test_the_solver_clears_a_no_guess_game_of_each_shape(ask, shape):
    size = {"rows": 6, "cols": 6, "mines": 4, "shape": shape, "wrap": True}
    view = ask("game/view", game={**size, "rule": "modern", "no_guess": True})
    while view["state"] in ("ready", "playing"):
        view = ask("game/solve", game=view["game"])
        assert "guess" not in view["note"]
    assert view["state"] == "won"
    assert size.items() <= view["game"].items()


def test_a_levels_hidden_clue_is_in_no_answer_until_its_mine_is_flagged(ask):
    view = ask("game/view", game=ask("import", HEXCELLS)["game"])
    assert "4,0" not in view["labels"]
    assert [sign["id"] for sign in ask("plan", level=view["game"]["level"])["signs"]] == [[0, 2]]
    assert ask("analyse", **seen_in(view))["marks"]["safe"] == [[8, 0]]
    assert "(4, 0)" not in json.dumps(ask("describe", **seen_in(view))["clues"])

    view = ask("game/move", game=view["game"], kind="flag", row=4, col=0)
    assert view["labels"]["4,0"][0] == "1"
    assert "(4, 0): 1 mine" in json.dumps(ask("describe", **seen_in(view))["clues"])


def test_a_lost_level_shows_no_other_mine(ask):
    view = ask("game/move", game=ask("import", HEXCELLS)["game"], row=4, col=0)
    assert (view["state"], view["lines"][2], view["lines"][4]) == ("lost", "1~.", "X~~")


def test_where_only_a_mine_leads_on_the_hint_and_the_solver_say_so(ask):
    rows = ["O+....", "......", "x+....", "......", "......", "......", "o.....", "......"]
    level = HEXCELLS.partition("....|+")[0] + "\n".join([*rows, "....x."])
    view = ask("game/view", game=ask("import", level)["game"])
    assert "Flag the proved mines" in ask("hint", **seen_in(view))["summary"]
    assert ask("game/solve", game=view["game"])["note"] == "It flagged 1 proved mine."


def test_a_position_with_large_numbers_survives_export_and_import(ask):
    text = "shape: triangle\nmines: 12\n. . . . . . .\n. . . 11 . . +\n. . . . . . ~\n"
    position = ask("import", text)["position"]
    assert formats.read(ask("export", **position)["text"]).position == formats.read(text).position


@pytest.mark.every_browser
def test_hexagons_are_painted_where_they_are_drawn_and_kept(page):
    page.open("#mines=1&board=.../.../")
    page.choose("#analyse-size [name=shape]", "hex")
    page.click("Paint 1", (0, 0), "Paint a hole", (0, 1), "Paint an opened", (1, 2))
    page.says((1, 0), "covered, proved mine")  # of squares, (1, 1) would be a neighbour too
    left = "it.getBoundingClientRect().x"
    assert page.get((0, 0), left) < page.get((1, 0), left) < page.get((0, 1), left)
    address = page.run("return location.hash")
    assert address == "#shape=hex&mines=1&board=1~./..+/"
    page.leave()
    page.open(address)
    page.says((1, 2), "opened, with no number")
    page.says((1, 0), "covered, proved mine")


def test_a_level_is_played_by_keyboard_with_hints_and_outlives_a_reload(page):
    page.open()
    page.send(TAMETSI.encode())
    page.shows("#level-clues", "red: 0 mines in 2 covered cells")
    assert "HAS_MINE" not in page.run("return JSON.stringify(localStorage)")
    page.click("Hint", "Explain the next step")
    page.shows("#message", "<b> is safe")
    page.type("Right", " ")
    page.shows("#message", "Lost")
    page.click("Take it back")
    page.says((0, 0), "covered")
    page.click((0, 1))
    page.has((0, 1), "it.ariaLabel", "cell <b>, red: 1")
    page.reload()
    page.says((0, 1), "1")
    page.click((0, 2))
    page.shows("#message", "You won")


def test_a_graph_is_analysed_by_name_and_exported(page):
    page.open()
    page.send(json.dumps(GRAPH).encode())
    page.says((0, 2), "covered, proved safe.*")
    page.click((0, 2))
    page.shows("#why", "Why c?")
    page.click("clue 0")
    page.says((0, 0), ".*counted by the chosen clue.*")
    page.click("Paint a flag", (0, 0))
    page.reload()
    page.click("Export")
    page.has("#export-text", """it.value.includes('"flags": ["a"]')""", True)
    page.click("Close", "Undo")
    page.says((0, 0), "covered, 50.*")


@pytest.mark.parametrize(
    ("board", "settings"),
    [
        ("~1..\n.+2.", {"shape": "hex", "wrap": True, "mines": 3}),
        (HEXCELLS, {}),
        (TAMETSI, {}),
        (json.dumps(GRAPH), {}),
    ],
    ids=["hex", "hexcells", "tametsi", "graph"],
)
@pytest.mark.on_server
def test_the_api_answers_on_other_boards_as_the_command_does(url, board, settings):
    request = {"board": board, **settings}
    answer = httpx.post(f"{url}api/analyse", json=request, trust_env=False, timeout=60).json()
    options = [f"--{key}" + f"={value}" * (value is not True) for key, value in settings.items()]
    assert answer == json.loads(
        CliRunner().invoke(cli, ["analyse", "-", "--json", *options], board).stdout
    )
