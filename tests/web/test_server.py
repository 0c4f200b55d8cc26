import json
import subprocess
import sys
import threading
import time
from contextlib import closing
from http.client import HTTPConnection
from types import SimpleNamespace

import httpx
import pytest
from click.testing import CliRunner
from console import press_ctrl_c, start_apart
from places import BOARDS
from served import serving

from mssolve import analyse
from mssolve.cli import cli
from mssolve.model import deadline
from mssolve.model.grid import Grid
from mssolve.web import analysing, limits

EXPERT = BOARDS / "expert.txt"
TWO_BOARDS = "mines: 1\n1.\n..\n\nmines: 2\n121\n..."
SMALL = {"board": "121\n...", "mines": 2}


@pytest.fixture(scope="module")
def client():
    with serving() as url, httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
        yield client


@pytest.mark.parametrize(
    ("board", "keys", "flags"),
    [
        (EXPERT.read_text(), {}, []),
        ("1..\n...", {"mines": 2, "backend": "sat"}, ["--mines", "2", "--backend", "sat"]),
        ("1F.\n...", {"mines_left": 1, "ignore_flags": True}, ["--mines-left=1", "--ignore-flags"]),
        ("1..\n...", {"mines": 2, "strategy": "safest"}, ["--mines=2", "--strategy=safest"]),
        ("...\n...", {"mines": 2, "rule": "classic"}, ["--mines=2", "--rule=classic"]),
        ("121\n...", {}, []),
        ("F1.", {"mines": 1}, ["--mines=1"]),
        ("F1.", {"mines": 1, "trust_flags": True}, ["--mines=1", "--trust-flags"]),
        ("mines: 2\nunsure: bottom (0,0)\n121\n...\n...", {}, []),
        (TWO_BOARDS, {"pick": 2}, ["--pick=2"]),
        ('[["1", "1"], ["X", "E"]]', {}, []),
        ("1x\nxx", {"mines": 1, "symbols": "covered=x"}, ["--mines=1", "--symbols=covered=x"]),
    ],
    ids=lambda value: " ".join(value) if isinstance(value, dict) else "",
)
def test_the_api_answers_as_the_command_does(client, board, keys, flags):
    printed = CliRunner().invoke(cli, ["analyse", "-", "--json", *flags], input=board).stdout
    answer = client.post("/api/analyse", json={"board": board, **keys})
    assert (answer.status_code, answer.json()) == (200, json.loads(printed))


def test_an_analysis_that_uses_up_the_time_is_still_answered(client, monkeypatch):
    def unhurried(position, *, timeout, **_):
        later = SimpleNamespace(monotonic=lambda: time.monotonic() + timeout)
        monkeypatch.setattr(deadline, "time", later)
        return analyse(position)

    monkeypatch.setattr(analysing, "analyse", unhurried)
    assert client.post("/api/analyse", json=SMALL).json()["best"]["cell"] == [1, 1]


def test_a_contradiction_names_its_cells(client):
    answer = client.post("/api/analyse", json={"board": "4.\n..", "mines": 3})
    assert (answer.status_code, answer.json()["cells"]) == (422, [[0, 0]])


def test_a_remedy_is_spelt_as_a_key(client):
    answer = client.post("/api/analyse", json={"board": "F2F.", "mines": 1}).json()
    assert '"mines_left": 1' in answer["error"]


def test_running_out_of_memory_is_a_message(client, monkeypatch):
    def greedy(*_, **__):
        raise MemoryError

    monkeypatch.setattr(analysing, "analyse", greedy)
    answer = client.post("/api/analyse", json=SMALL)
    assert (answer.status_code, answer.json()["error"]) == (422, "the solver ran out of memory")


def test_a_board_past_the_limit_is_refused_before_it_is_built(client, monkeypatch):
    monkeypatch.setattr(Grid, "__init__", None)
    for path, body in {
        "/api/analyse": json.dumps({"board": ("." * 900 + "\n") * 900}),
        "/private/import": ("." * 200 + "\n") * 200,
        "/private/game/view": json.dumps({"game": {"rows": 2000, "cols": 2000, "mines": 1}}),
    }.items():
        assert "past the limit of" in client.post(path, content=body).json()["error"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "not valid JSON"),
        (b"\xff\xfe\x00", "not valid JSON"),
        (b"[" * 100_000, "not valid JSON"),
        (b"[]", "JSON object"),
        (b"{}", '"board" is missing'),
        (b'{"board": 1}', '"board" must be a string'),
        (b'{"board": "1.", "mines": true}', '"mines" must be a whole number'),
        (b'{"board": "1.", "mines": -1}', "number of mines"),
        (b'{"board": "1.", "mine": 1}', "unknown key 'mine'"),
        (b'{"board": "1.", "backend": "z3"}', "auto, sat, cpsat"),
        (json.dumps({"board": TWO_BOARDS}).encode(), '"pick"'),
        (b'{"board": "1.\\n.9"}', "line 2"),
        (b'{"board": "1.\\n.\\ud800"}', "line 2"),
        (json.dumps({"board": ("." * 501 + "\n") * 500}).encode(), "250,000 cells"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_request_is_told_why(client, body, cause):
    answer = client.post("/api/analyse", content=body)
    assert answer.status_code == 400
    assert cause in answer.json()["error"]


@pytest.mark.parametrize("wrap", [bytes, lambda body: iter([body])], ids=["declared", "chunked"])
def test_a_large_request_is_refused(client, wrap):
    answer = client.post("/api/analyse", content=wrap(b" " * (limits.MAX_API_BYTES + 1)))
    assert answer.status_code == 413
    assert "1,000,000 bytes" in answer.json()["error"]


@pytest.mark.parametrize(
    ("header", "value"),
    [
        ("Host", "example.test"),
        ("Host", "localhost.example.test"),
        ("Origin", "http://example.test"),
        ("Origin", "http://127.0.0.1:1"),
        ("Origin", "null"),
    ],
)
def test_a_foreign_host_or_origin_is_refused(client, header, value):
    headers = {header: value}
    for answer in client.get("/", headers=headers), client.post("/api/analyse", headers=headers):
        assert answer.status_code == 403
        assert header in answer.json()["error"]


def test_localhost_is_not_foreign(client):
    host = f"localhost:{client.base_url.port}"
    headers = {"Host": host, "Origin": f"http://{host}"}
    assert client.post("/api/analyse", json=SMALL, headers=headers).json()["safe"] == [[1, 1]]


def test_wrong_routes_and_methods(client):
    assert client.get("/api/analyse").status_code == 405
    assert client.get("/api/nothing").status_code == 404
    assert "default-src 'self'" in client.get("/").headers["content-security-policy"]


@pytest.fixture
def endless(monkeypatch):
    """Makes a one-row board take until it is stopped. Gives the events `began` and `ended`."""
    began, ended, real = threading.Event(), threading.Event(), analysing.analyse

    def analyse(position, *, progress, **options):
        if position.rows > 1:
            return real(position, progress=progress, **options)
        began.set()
        try:
            for _ in range(6000):
                progress(0)
                time.sleep(0.01)
        finally:
            ended.set()

    monkeypatch.setattr(analysing, "analyse", analyse)
    return began, ended


def test_slow_work_holds_up_nobody_and_stops_when_its_client_leaves(client, endless):
    began, ended = endless
    with closing(HTTPConnection(client.base_url.host, client.base_url.port)) as slow:
        slow.request("POST", "/api/analyse", json.dumps({"board": "1."}))
        assert began.wait(30)
        assert client.post("/api/analyse", json=SMALL).status_code == 200
        assert not ended.is_set()
    assert ended.wait(30)


def test_work_past_the_budget_is_refused(client, monkeypatch):
    monkeypatch.setattr(limits, "MAX_SECONDS", 0.2)
    lattice = "\n".join(["." * 41, ".3" * 20 + "."] * 20 + ["." * 41])
    answer = client.post("/api/analyse", json={"board": lattice, "mines": 450, "backend": "sat"})
    assert answer.status_code == 422
    assert "budget of 0.2 s" in answer.json()["error"]


def test_a_port_in_use_is_named(client):
    result = CliRunner().invoke(cli, ["serve", "--port", str(client.base_url.port)])
    assert result.exit_code == 2
    assert f"port {client.base_url.port} is already in use" in result.stderr


def test_the_command_prints_its_address_and_stops_cleanly():
    command = [sys.executable, "-m", "mssolve", "serve", "--port", "0"]
    with start_apart(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as server:
        try:
            url = server.stdout.readline().decode().strip()
            assert url.startswith("http://127.0.0.1:")
            assert "<title>mssolve" in httpx.get(url, trust_env=False, timeout=60).text
            press_ctrl_c(server)
            assert b"Traceback" not in server.communicate(timeout=60)[1]
        finally:
            server.kill()
    assert server.returncode == 130
