"""A program that reads pictures keeps its own threads, but the reading uses one."""

import os
import subprocess
import sys

import pytest
from places import BOARDS

SCRIPT = """
import sys, numpy
from PIL import Image
from threadpoolctl import threadpool_info, threadpool_limits
from mssolve import formats
from mssolve.formats.pictures import tiles
from mssolve.watching.watcher import Watcher

def threads():
    return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}

def noting(*arguments, run=tiles.log_chances):
    during.update(threads())
    return run(*arguments)

threadpool_limits(2)
before, during, tiles.log_chances, path = threads(), set(), noting, sys.argv[1]
exec(sys.argv[2])
assert (during, threads()) == ({1} if before else set(), before)
"""


@pytest.mark.parametrize(
    "call", ["formats.read_file(path)", "Watcher().see(Image.open(path).convert('RGB'))"]
)
def test_a_reading_uses_one_thread_and_gives_the_rest_back(call):
    plain = {name: value for name, value in os.environ.items() if name != "OPENBLAS_NUM_THREADS"}
    command = [sys.executable, "-c", SCRIPT, BOARDS / "screenshot.png", call]
    assert subprocess.run(command, env=plain, check=False).returncode == 0
