"""The site's Python and kernel give the native answers, to the last bit."""

import json
import re
from io import BytesIO

import pytest
from oracle import scattered
from PIL import Image
from places import ROOT

from mssolve.web import routes
from mssolve.web.fields import as_json
from mssolve.web.job import Job

pytestmark = pytest.mark.on_site
BOARDS = ROOT / "boards"


def comparable(parts):
    """Without what is masked at random, or compressed by a zlib of its own."""
    text = re.sub(r'"(layout|level|picture)": "[^"]*"', r'"\1": 0', json.dumps(parts))
    return json.loads(text)


@pytest.fixture
def both(ask):
    def compare(route, content=None, **keys):
        body = content or json.dumps(keys).encode()
        native = json.loads(as_json([*routes.answer(route, Job(body, lambda: False))]))
        assert "error" not in native[-1] or "cells" in native[-1]
        answer = ask(route, body)
        assert comparable(answer if isinstance(answer, list) else [answer]) == comparable(native)
        return answer

    return compare


def fields_of(position):
    return {"lines": position.lines(), "mines": position.mines}


@pytest.mark.parametrize("strategy", ["strong", "efficient", "safest"])
def test_chances_and_clicks(both, strategy):
    for seed in range(8):
        both(
            "analyse", **fields_of(scattered(9, 12, 22, 0.03 + seed / 50, seed)), strategy=strategy
        )


def test_a_large_board_another_back_end_and_a_contradiction(both):
    both("analyse", **fields_of(scattered(60, 60, 740, 0.12, 0)), quick=True)
    both("analyse", **fields_of(scattered(6, 6, 8, 0.3, 1)), backend="sat")
    assert both("analyse", lines=["13.", "..."], mines=1)["cells"]


@pytest.mark.parametrize("name", ["expert.txt", "hex.txt", "total-decides.txt", "graph.json"])
def test_files_and_explanations(both, name):
    position = both("import", (BOARDS / name).read_bytes())["position"]
    both("analyse", **position)
    assert both("explain", **position)["steps"]


def test_a_review_and_the_coach(both):
    game = both("import", (BOARDS / "lost.evf").read_bytes())["game"]
    assert len(both("review", game=game)) > 3
    assert both("coach", games={"one": game, "two": game})[-1]["cards"]


@pytest.mark.parametrize("seed", range(3))
def test_seeded_games(both, seed):
    """A drill that was missed is dealt and played again from its seed."""
    missed = [{"pattern": "1-2-1", "seed": seed, "due": 0}]
    progress = {"version": 1, "weaknesses": [], "records": {}, "missed": missed}
    assert both("drill/next", progress=json.dumps(progress))["drill"]["seed"] == seed


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF", "BMP"])
def test_every_kind_of_picture(both, kind):
    image, turn = Image.open(BOARDS / "screenshot.png").convert("RGB"), Image.Exif()
    if kind == "JPEG":  # as a camera saves it
        image, turn[0x112] = image.transpose(Image.ROTATE_90), 6
    image.save(file := BytesIO(), kind, quality=92, exif=turn)
    assert len(both("import", file.getvalue())["position"]["lines"]) == 11


def test_a_jpeg_as_large_as_a_cameras(ask):
    image = Image.open(BOARDS / "screenshot.png").convert("RGB")
    image.resize((5400, 5400 * image.height // image.width)).save(file := BytesIO(), "JPEG")
    assert len(ask("import", file.getvalue())["position"]["lines"]) == 11


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_picture_that_is_cut_off_or_too_large_is_refused(ask, kind):
    Image.open(BOARDS / "screenshot.png").convert("RGB").save(file := BytesIO(), kind)
    assert "cut off" in ask("import", file.getvalue()[: file.tell() * 2 // 3])["error"]
    Image.new("L", (7200, 7000)).save(file := BytesIO(), kind, method=0)
    assert "past the limit" in ask("import", file.getvalue())["error"]
