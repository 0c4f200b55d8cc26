"""Text that is no board, or a board of another game, is refused. Its harmless neighbours read."""

import json
import re

import pytest
from click.testing import CliRunner

from mssolve import InputError, formats, parse
from mssolve.cli import cli

ROWS = ["001.", "002.", "001."]
FILES = {
    "native": "mines: 2\n001.\n002.\n001.",
    "typed": "0 0 1 ?\n0 0 2 ?\n0 0 1 ?",
    "list": '[["B","B","1","M"],["B","B","2","E"],["B","B","1","M"]]',
    "mine": "4x3x2\n001H\n002H\n001H",
    "metasweeper": "rows: 3\ncolumns: 4\nmines: 2\n[view]\n001U\n002U\n001U",
    "link": "https://puzz.link/p?mines/4/3/001g002g001g",
    "tatham": "4x3:0,0,u101",
    "discord": "0️⃣0️⃣1️⃣||:boom:||\n0️⃣0️⃣2️⃣||:two:||\n0️⃣0️⃣1️⃣||:boom:||",
}
RULES = """topology: torus|shape: kite|Wrap = x|neighbours: knight|neighbors: 4|# wrap: top
grid: penrose|diagonals: no|lives: 3|frobnicate: on|Rules: each flag costs a point|mode: lucky
sechseckiges Brett|plateau torique|Шестиугольное поле|六角形のマインスイーパー|环面扫雷
max mines: 3|Hexagonal board|The board wraps around|Multi-mine puzzle|Liar Minesweeper
Level [Q]|Triangles|A 3D board|Diagonals do not count|title: On a torus|Up to 3 mines per cell
mines: 2, wrap: twice|shape: square, but wrapped"""
HARMLESS = """My board|title: Tuesday|date: 2024-05-01 12:30|author: Ann Knight|# a comment
shape: square|wrap: no|neighbours: 8|topology: flat|variant: none|Difficulty: expert|seed: 12
Question: is the diagonal one safe?|Sent today at 12:30 PM|Game 12: stuck|It does not wrap
Level [V] 5x5|Source: https://example.org/a%3Db|Somebody said: this one needs a guess"""


@pytest.mark.parametrize("name", FILES)
def test_words_that_may_change_the_rules_are_refused_by_name(name):
    for line in re.split("[|\n]", RULES):
        for text, at in ((f"{line}\n{FILES[name]}", 1), (f"{FILES[name]}\n{line}", -1)):
            with pytest.raises(InputError, match="may change the rules") as refusal:
                parse(text)
            assert refusal.value.cause.split("'")[1] in line
            assert refusal.value.place["line"] == (1 if at == 1 else text.count("\n") + 1)


@pytest.mark.parametrize("name", FILES)
def test_harmless_words_are_skipped(name):
    for line in re.split("[|\n]", HARMLESS):
        assert parse(f"{line}\n{FILES[name]}").lines() == ROWS, line


@pytest.mark.parametrize("indent", [None, 2])
def test_keys_of_json(indent):
    harmless = {"id": 7, "numMines": 2, "wrap": False, "size": [3, 4], "meta": {"author": "Hex"}}
    for name in ("board", "grid"):
        assert parse(json.dumps({name: ROWS, **harmless}, indent=indent)).lines() == ROWS
    unknown = {"wrapAround": True, "diagonal": False, "offsets": [[1, 2]], "reach": 2, "type": "b"}
    for key, value in unknown.items():
        with pytest.raises(InputError, match=f"'{key}: .*may change the rules"):
            parse(json.dumps({"board": ROWS, **harmless, key: value}, indent=indent))


def test_what_the_commands_print_as_json_is_read():
    for words in ("generate --preset easy --no-guess --seed 1", "review boards/lost.evf"):
        assert parse(CliRunner().invoke(cli, [*words.split(), "--json"]).stdout).rows == 9
    with pytest.raises(InputError, match="an analysis"):
        parse(CliRunner().invoke(cli, ["analyse", "-", "--json"], input="mines: 1\n01.").stdout)


@pytest.mark.parametrize(
    "text",
    [
        "1 . .\n 1 2 .\n0 1 .",
        "mines: 2\n . . .\n1 2 1",
        "  . .\n . 2 .\n  . .",
        "1   .   .\n  1   2   .\n1   1   .",
        "1..\n 12.\n01.\n 01.",
        "0: 1 . .\n1:  1 2 .\n2: 0 1 .",
    ],
)
def test_staggered_rows_are_refused(text):
    with pytest.raises(InputError, match="staggered, as hexagons"):
        parse(text)


@pytest.mark.parametrize(
    "text",
    [
        *["12.50", "1.2.1", "10.0.0.1", "555-1234", "12,50", "-1", "1", "0", ".5", "#42", "2:1"],
        *["1.2.2021", "01-02-2020", "$12.50", "+1 555 1234", "v1.2", "https://example.org/1.2"],
        *["...", "---", "???", "- - -", "x", "F", "HUH", "BEE", "me", "Total\n12.50"],
        *["Shopping\n---\nmilk and eggs", "Notes\n---\n\n---\nTo do", "Wait\n..."],
        *["12.50\n13.20\n10.00", "10.0.0.1\n10.0.0.2", "2 4 8\n4 8 2\n0 0 2", "[[1, 2], [3, 4]]"],
        *["1x2", "1,2\n3,4", "name,age\n1,2\n2,1"],
    ],
)
def test_what_is_no_board_is_refused(text):
    with pytest.raises(InputError):
        parse(text)


@pytest.mark.parametrize(
    ("text", "settings"),
    [
        *((text, {}) for text in ("F1.", "1.", ".1.1", "121\n...", "...\n...", "1.1\n111")),
        ("1.1\n3.1\n111", {}),  # a mistyped number is for the solver to point out
        ("mines: 1\n...", {}),
        ("1.1", {"mines": 1}),
        ("12.50", {"format": "native"}),
    ],
)
def test_small_boards_are_read(text, settings):
    assert parse(text, **settings).lines() == text.removeprefix("mines: 1\n").split()


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (b"https://example.org/game/12345\n", "(?s)address does not hold a board.*screenshot"),
        (b"\0\0\0\x1cftypavif\0\0\0\0avifmif1miaf", "not a PNG, JPEG"),
    ],
)
def test_an_address_or_another_kind_of_picture_is_told_what_would_do(data, says):
    with pytest.raises(InputError, match=says):
        formats.read(data)
