"""Real games, spoilt as users spoil them, and all that each front end then calls sure."""

import json
import re
from collections import Counter
from random import Random
from typing import NamedTuple

from click.testing import CliRunner
from pictured import spoilt_picture

import mssolve
from mssolve import COVERED, Game, InputError, formats
from mssolve.cli import cli
from mssolve.formats.screenshot import PixelBox

TEXT_SIZES = [(9, 9), (9, 9), (8, 10), (16, 16), (5, 7), (16, 30)]
PICTURE_SIZES = [(9, 9), (16, 16), (12, 14), (13, 11)]


class Claims(NamedTuple):
    safe: list
    mines: list
    summary: str = ""  # it says where a picture's grid is


def game_in_play(rng, sizes):
    """Of any density, part played, with right and wrong flags."""
    rows, cols = rng.choice(sizes)
    start = rng.randrange(rows), rng.randrange(cols)
    mines = round(rows * cols * rng.uniform(0.1, 0.24))
    game = Game(mssolve.deal(rows, cols, mines, start, rule="modern", seed=rng.getrandbits(64)))
    game.open(start)
    for _ in range(rng.randrange(6)):
        cells = mssolve.decide(game.position, "heuristic").cells
        game.open(*[cell for cell in cells[:12] if not game.layout.is_mine(cell)])
    if game.over:
        return game_in_play(rng, sizes)
    analysis = mssolve.analyse(game.position)
    covered = list(game.position.find(COVERED))
    beside = [cell for cell in covered if analysis.chance(cell) != analysis.sea_probability]
    right = [cell for cell in sorted(analysis.certain_mines) if rng.random() < 0.7]
    for cell in {*right, *rng.choices(beside or covered, k=rng.randrange(4))}:
        game.flag(cell)
    return game


def typed(game, rng):
    position = game.position
    header = rng.choice(["", "", f"mines: {position.mines}", f"mines left: {position.mines_left}"])
    return "\n".join([header, *position.lines()]).strip().encode()


def sure(clicks):
    return [click["cell"] for click in clicks if click and click["mine_probability"] == 0]


def in_document(document):
    chances = [
        ((r, c), p) for r, row in enumerate(document["probabilities"]) for c, p in enumerate(row)
    ]
    safe = [*document["safe"], *document["wrong_flags"], *sure(document["candidates"])]
    safe += [cell for cell, chance in chances if chance == 0]
    return safe, [*document["certain_mines"], *(cell for cell, chance in chances if chance == 1)]


def in_explanation(document):
    cell, verdict = document["cell"], document["verdict"]
    return [cell] * (verdict == "safe"), [cell] * (verdict == "mine") + [*document["deduced_mines"]]


def by_library(data, rng, _client):
    reading = formats.read(data)
    position, analysis = reading.position, mssolve.analyse(reading.position)
    safe, mines = [*analysis.safe, *analysis.wrong_flags], [*analysis.certain_mines]
    decision = mssolve.decide(position, rng.choice(["heuristic", "safest", "strong"]), effort=0.01)
    safe += () if decision.is_guess else decision.cells
    assert position.unsure.isdisjoint([*safe, *mines, *decision.cells])
    return Claims(safe, mines, reading.summary)


def by_command(data, rng, _client):
    def run(*words, given=data):
        result = CliRunner().invoke(cli, [words[0], "-", *map(str, words[1:])], input=given)
        if result.exit_code == 2:
            raise InputError(result.stderr)
        assert result.exit_code == 0, result.stderr
        return result

    def answer(*words):
        return json.loads(run(*words, "--json", given=converted.stdout).stdout)

    converted = run("convert", *["--json"] * rng.randrange(2))  # out and back
    document = answer("analyse", "--effort", 0.01)
    safe, mines = in_document(document)
    if rng.random() < 0.2:
        more = in_explanation(answer("explain", *["--safe"] * rng.randrange(2)))
        safe, mines = safe + more[0], mines + more[1]
    for cell in document["safe_if_flags_hold"][:1]:
        safe += [cell] * (answer("click", *cell)["verdict"] == "safe")
    return Claims(safe, mines, converted.stderr)


def by_page(data, rng, client):
    def post(route, **request):
        response = client.post(route, **request)
        if response.status_code == 400 or "error" in response.raise_for_status().json():
            raise InputError(response.text)  # the page's own routes refuse with a 200
        return response.json()

    imported = post("/private/import", content=data)
    position = {**imported["position"], "picture": None, "strategy": "safest"}
    marks = post("/private/analyse", json=position)["marks"]
    safe, mines = marks["safe"] + marks["wrong"], marks["certain"]
    if rng.random() < 0.3:
        text = post("/private/export", json=position)["text"]
        more = in_document(post("/api/analyse", json={"board": text, "strategy": "safest"}))
        safe, mines = safe + more[0], mines + more[1]
    return Claims(safe, mines, imported["summary"])


FRONT_ENDS = [by_library, by_command, by_page]


def trial(kind, seed, client):
    """Counts of what one front end said of a `text` or a `picture`, and of how much was false."""
    rng, front_end = Random(f"{kind} {seed}"), FRONT_ENDS[seed % len(FRONT_ENDS)]
    game = game_in_play(rng, TEXT_SIZES if kind == "text" else PICTURE_SIZES)
    picture = None if kind == "text" else spoilt_picture(game, rng)
    try:
        safe, mines, summary = front_end(picture.data if picture else typed(game, rng), rng, client)
    except InputError:
        return Counter(refused=1)
    down = across = 0
    if picture:
        box = re.search(r"the grid at (-?\d+),(-?\d+),(\d+),(\d+)", summary)
        down, across = picture.offset(PixelBox(*map(int, box.groups())))
    mined = set(game.layout.mine_cells())
    safe, mines = ({(row + down, col + across) for row, col in cells} for cells in (safe, mines))
    return Counter(safe=len(safe), mines=len(mines), false=len(safe & mined) + len(mines - mined))
