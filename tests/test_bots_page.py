"""Every example on the page for bot authors runs."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest
from benching import report

PAGE = Path(__file__).parents[1] / "docs" / "bots.md"
TEXT = PAGE.read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for source, name in re.findall(r"```(?:python|js)\n((?:#|//) (\S+)\n.*?)```", TEXT, re.DOTALL):
        (tmp_path / name).write_text(source)


def test_the_sessions_print_what_is_shown():
    failed, attempted = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert attempted > 20
    assert not failed


@pytest.mark.parametrize("bot", ["mybot:play", "node bot.js"])
def test_the_bots_are_measured_against_strong(bot):
    if "node" in bot and not shutil.which("node"):
        pytest.skip("needs Node.js")
    [command] = re.findall(rf"^mssolve bench (.*{bot}.*)", TEXT, re.MULTILINE)
    found = report("--jobs 1", *shlex.split(command))
    assert found["games"] == 200
    assert found["compare"]["player"] == "strong"
    assert (found["win_rate"] > 0.8) == (bot == "mybot:play")
