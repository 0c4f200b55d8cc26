"""Every example in the README and the manual runs, and prints what is shown.

In a transcript, … stands for text that is left out, or that varies as a time does.
"""

import doctest
import json
import re
import shlex
import shutil
import tomllib
from itertools import takewhile
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import httpx
import pytest
from click.testing import CliRunner
from places import ROOT
from served import serving

import mssolve
from mssolve.cli import cli

PAGES = {
    page.relative_to(ROOT).as_posix(): page.read_text("utf-8")
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)
README = PAGES["README.md"]
[TEST_COMMAND] = re.findall(
    r"(?m)^(.* pytest .*) \|\| exit$", (ROOT / ".ci/run").read_text("utf-8")
)
# These wait for a person, or take long. Their own tests run them; here they need only parse.
NOT_RUN = {f"mssolve {name}" for name in ("analyse --clipboard", "play", "serve", "watch", "bench")}


@pytest.fixture(autouse=True)
def clone(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "boards", tmp_path / "boards")
    monkeypatch.chdir(tmp_path)


def run(command):
    """`mssolve`, perhaps fed by `printf`."""
    *feed, last = re.split(r" \| (?=mssolve)", command)
    text = shlex.split(feed[0])[1].replace("\\n", "\n") if feed else None
    program, *arguments = shlex.split(last)
    assert program == "mssolve"
    return CliRunner().invoke(cli, arguments, input=text, env={"COLUMNS": None})


def post(command):
    """What `curl -s URL -d BODY` prints, with a server on a free port."""
    _, _, address, _, body = shlex.split(command)
    with serving() as url:
        return httpx.post(urljoin(url, urlsplit(address).path), content=body).text + "\n"


def check_transcript(transcript):
    assert transcript.startswith("$ ")
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", transcript, re.MULTILINE):
        if "node " in command and not shutil.which("node"):
            pytest.skip("needs Node.js")
        if command.startswith("curl "):
            printed = post(command)
        elif command.startswith("cat "):
            printed = Path(command.removeprefix("cat ")).read_text("utf-8")
        else:
            result = run(command)
            printed = result.output
            assert (result.exit_code != 0) == ("Error:" in shown), printed
        pattern = ".*".join(map(re.escape, shown.replace("…\n", "…").split("…")))
        assert re.fullmatch(pattern, printed, re.DOTALL), f"{command}\n{printed}"


def check_session(session, names):
    example = doctest.DocTestParser().get_doctest(session, names, "the manual", None, 0)
    failed, attempted = doctest.DocTestRunner().run(example, clear_globs=False)
    assert (failed, attempted > 0) == (0, True)
    names.update(example.globs)


def check_installation(commands):
    """Each is the command that `.ci/run` runs, with or without the tests, on either system."""
    for line in commands.splitlines():
        posix = line.replace("py -m", "python3 -m").replace(".venv\\Scripts\\", ". .venv/bin/")
        assert posix in (TEST_COMMAND, TEST_COMMAND.partition('".[test]"')[0] + ".")


@pytest.mark.parametrize("page", [page for page in PAGES if "```" in PAGES[page]])
def test_every_example_runs(page):
    names = {}
    for language, text in BLOCK.findall(PAGES[page]):
        if language == "console":
            check_transcript(text)
        elif language == "pycon":
            check_session(text, names)
        elif language in ("sh", "bat"):
            check_installation(text)
        elif language in ("python", "js"):  # a file, named in its first line, for a later command
            Path(text.split()[1]).write_text(text)
        elif language == "json":
            Path("shown.jsonl").write_text(text)
            command = "mssolve bench --output shown.jsonl --games 1 --json"
            assert json.loads(run(command).stdout)["signature"] in text
        else:  # test_formats.py reads each of these
            assert (page, language) == ("docs/formats.md", "text")


def rows_under(heading, page):
    """The cells of each row of the tables in a section, of which there must be some."""
    section = PAGES[page].partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    rows = re.findall(r"(?m)^\| (.*) \|\n(?!\|-)", section)
    assert rows
    return [row.split(" | ") for row in rows]


def test_the_readme_shows_how_to_install_and_test():
    assert f"```sh\n{TEST_COMMAND}\n```" in README
    assert README.index("activate") < README.index("$ printf") < README.index("answer.png)")


def test_every_page_has_a_row_in_the_readme():
    headings = ("What do you want to do?", "Look something up")
    links = [row[0] for heading in headings for row in rows_under(heading, "README.md")]
    listed = [re.fullmatch(r"\[.*]\((.*)\)", link)[1] for link in links]
    assert sorted(["README.md", *listed]) == sorted(PAGES)


def test_the_readme_s_first_commands_run():
    for _, shown in rows_under("What do you want to do?", "README.md"):
        command = shown.strip("`")
        assert run(f"{command} --help" if command in NOT_RUN else command).exit_code == 0, command


def test_the_readme_s_figures_are_those_of_their_pages():
    for link, *figures in rows_under("How good it is", "README.md"):
        page = PAGES[re.search(r"]\(([^)#]*)", link)[1]]
        assert [each for each in figures if each.partition(" (")[0] not in page] == []


def test_every_command_is_shown():
    text = "".join(PAGES.values())
    assert [name for name in cli.list_commands(None) if f"mssolve {name}" not in text] == []


def test_every_public_name_is_documented():
    code = " ".join(re.findall(r"`(.*?)`", PAGES["docs/reference.md"]))
    assert [name for name in mssolve.__all__ if not re.search(rf"\b{name}\b", code)] == []


def test_the_keys_of_an_analysis_are_those_listed():
    rows = rows_under("JSON", "docs/reference.md")
    rows = takewhile(lambda row: not row[0].startswith("`click`"), rows)
    listed = {key for keys, _ in rows for key in re.findall(r"\w+", keys)}
    printed = run("mssolve analyse boards/one-two-one.txt --backend sat --json").stdout
    assert listed == set(json.loads(printed))


def test_the_architecture_has_the_layers_that_are_checked():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    _, *layers = settings["tool"]["importlinter"]["contracts"][0]["layers"]  # after `__main__`
    rows = rows_under("Where a change belongs", "docs/architecture.md")[: len(layers)]
    assert [" | ".join(re.findall(r"`(\w+)", folders)) for folders, _ in rows] == layers


def test_every_option_that_is_named_exists():
    helps = [run(f"mssolve {name} --help").stdout for name in cli.list_commands(None)]
    helps += [path.read_text("utf-8") for path in ROOT.glob("benchmarks/*.py")]
    foreign = ("--nworkers", "--nthreads", "--site")  # Dask's, and pytest's
    known = {*re.findall(r"--[a-z-]+", "".join(helps)), *foreign}
    assert set(re.findall(r"(?<=[ `])--[a-z][a-z-]+", "".join(PAGES.values()))) <= known


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", PAGES[page]):
        path = ((ROOT / page).parent / target) if target else ROOT / page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
