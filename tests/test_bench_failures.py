"""Real processes, stopped in the middle of a run."""

import contextlib
import json
import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from mssolve import InputError
from mssolve.bench import cluster
from mssolve.bench.play import Match, play_games
from mssolve.rules import PRESETS

GAMES = 600
BENCH = f"mssolve bench --preset beginner --games {GAMES} --json --output run.jsonl"
STALLING = f"{BENCH} --player bots:stalls_once"
LOOPBACK = "--host 127.0.0.1 --no-dashboard --dashboard-address 127.0.0.1:0"


@pytest.fixture
def start(tmp_path):
    """Starts `python -m COMMAND` in a process group of its own, as a shell does."""
    started = []
    path = os.pathsep.join([str(Path(__file__).parent), *sys.path])
    env = {**os.environ, "PYTHONPATH": path, "STALLED": str(tmp_path / "stalled")}

    def start(command, **streams):
        streams = streams or {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        arguments = [sys.executable, "-m", *command.split()]
        started.append(
            subprocess.Popen(
                arguments, cwd=tmp_path, env=env, process_group=0, text=True, **streams
            )
        )
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()


def eventually(attempt):
    for _ in range(3000):
        with contextlib.suppress(OSError, ValueError):
            return attempt()
        time.sleep(0.02)
    return attempt()


def stalled_worker(tmp_path):
    return int(eventually((tmp_path / "stalled").readlink).name)


def assert_whole(run, tmp_path):
    """The run ends as one played in a single go does, with each game saved once."""
    stdout, stderr = run.communicate(timeout=90)
    assert run.returncode == 0, stderr
    match = Match(PRESETS["beginner"], players=("heuristic",))
    results = [record.results[0] for record in play_games(match, range(GAMES))]
    found = json.loads(stdout)
    assert (found["games"], found["wins"]) == (GAMES, sum(result.won for result in results))
    assert int(found["signature"], 16) == sum(result.moves for result in results) % 2**64
    lines = (tmp_path / "run.jsonl").read_text().splitlines()[1:]
    assert sorted(json.loads(line)["game"] for line in lines) == list(range(GAMES))


def test_a_killed_worker_is_replaced(start, tmp_path):
    run = start(f"{STALLING} --jobs 2")
    os.kill(stalled_worker(tmp_path), signal.SIGKILL)
    assert_whole(run, tmp_path)


@pytest.mark.parametrize(("stop", "exit_code"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_a_stopped_run_resumes(stop, exit_code, start, tmp_path):
    run = start(f"{STALLING} --jobs 2")
    stalled_worker(tmp_path)
    os.killpg(run.pid, stop)
    stdout, stderr = run.communicate(timeout=60)  # waits for the workers too: they share stderr
    assert (run.returncode, stdout) == (exit_code, "")
    assert "Traceback" not in stderr
    saved = (tmp_path / "run.jsonl").read_bytes()
    assert 1 < saved.count(b"\n") <= GAMES
    assert_whole(start(f"{STALLING} --jobs 1"), tmp_path)
    assert (tmp_path / "run.jsonl").read_bytes().startswith(saved[: saved.rindex(b"\n")])


def test_what_a_bot_prints_stays_out_of_the_report(start):
    stdout, stderr = start(f"{BENCH} --player bots:first_cell").communicate(timeout=60)
    assert json.loads(stdout)["games"] == GAMES
    assert "thinking" in stderr


def test_a_cluster_finishes_the_run_when_a_worker_is_killed(start, tmp_path):
    distributed = pytest.importorskip("distributed")
    with (tmp_path / "dask.log").open("w") as log:
        logged = {"stdout": log, "stderr": log}
        scheduler = start(f"dask scheduler {LOOPBACK} --port 0 --scheduler-file at.json", **logged)
        address = eventually(lambda: json.loads((tmp_path / "at.json").read_text())["address"])
        worker = f"dask worker {address} {LOOPBACK} --nthreads 1 --no-nanny --local-directory ."
        workers = {process.pid: process for process in (start(worker, **logged) for _ in range(2))}
    with distributed.Client(address, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=90)

    run = start(f"{STALLING} --scheduler {address}")
    workers[stalled_worker(tmp_path)].kill()
    assert_whole(run, tmp_path)

    (tmp_path / "run.jsonl").unlink()
    _, stderr = start(f"{BENCH} --player bots:raises --scheduler {address}").communicate(timeout=60)
    assert "the player bots:raises raised ZeroDivisionError" in stderr
    assert scheduler.poll() is None


def test_a_scheduler_that_does_not_answer_is_named(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        with pytest.raises(InputError, match=f"no Dask scheduler answers at {address}"):
            cluster.Cluster(address)
