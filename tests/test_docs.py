"""The README and the library's page show what really happens, and no link is dead."""

import doctest
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

import mssolve
from mssolve.cli import cli

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def test_the_library_examples_run():
    failed, attempted = doctest.testfile(str(ROOT / "docs/library.md"), module_relative=False)
    assert attempted > 0
    assert not failed


def test_every_public_name_is_documented():
    text = "".join(page.read_text() for page in PAGES)
    assert [name for name in mssolve.__all__ if not re.search(rf"\b{name}\b", text)] == []


def test_the_readme_shows_real_output():
    shown = re.search(r"```text\n(.*?)```", PAGES[0].read_text(), re.DOTALL)[1]
    printed = CliRunner().invoke(cli, ["analyse", str(ROOT / "boards/expert.txt")]).stdout
    assert set(shown.splitlines()) <= set(printed.splitlines())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
