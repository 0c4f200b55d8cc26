"""The coach's report on dropped and played games, and its drills."""

import json

from places import DATA
from pupils import Pupil
from visitor import CARELESS, eventually

from mssolve import COVERED, Drills, analyse
from mssolve.formats.replays import write_replay
from mssolve.web.kept import KeptGame


def test_dropped_and_played_games_are_coached_and_a_bad_file_is_named(game):
    game.click((1, 4))
    game.shows("#message", "You won")
    game.send({"notes.txt": b"milk, eggs", "ann.evf": CARELESS, "copy.evf": CARELESS})
    game.shows("#findings", "2 games: 1 won and 1 lost")
    game.shows("#left-out", "notes.txt: ")
    game.has("#trend", "it.naturalWidth > 0", True)
    game.reload()
    game.click("See it in Review")
    game.shows("#verdict", "Avoidable")
    game.shows("#reviewed", "Ann")
    game.click("Back to the coach", "#with-played")
    game.shows("#findings", "1 game: 0 won and 1 lost")
    game.click("Forget the replays")
    game.shows("#uncoached", "Drop your replays")


def test_a_folder_is_dropped_or_chosen(page, tmp_path):
    (tmp_path / "May").mkdir()
    (tmp_path / "May" / "ann.evf").write_bytes(CARELESS)
    for name in "notes.txt", ".DS_Store":
        (tmp_path / name).write_text("milk, eggs")
    send = page.driver.execute_cdp_cmd

    def is_coached():
        page.shows("#findings", "1 game: 0 won and 1 lost")
        page.shows("#left-out", "notes.txt: ")
        assert "DS_Store" not in page.text("#left-out")

    page.open()
    data = {"items": [], "files": [str(tmp_path)], "dragOperationsMask": 1}
    for kind in "dragEnter", "dragOver", "drop":
        send("Input.dispatchDragEvent", {"type": kind, "x": 300, "y": 300, "data": data})
    is_coached()
    page.click("Forget the replays")
    page.shows("#uncoached", "their folder")
    send("Page.setInterceptFileChooserDialog", {"enabled": True})
    page.click("Add a folder")
    page.driver.find_element("id", "chooser").send_keys(str(tmp_path))
    is_coached()


def test_the_weakness_that_the_coach_finds_is_what_is_drilled(ask):
    played = Pupil(0, careless="1-1").games(25)
    games = {
        name: ask("coach/read", write_replay(each))["games"][0]["game"]
        for name, each in played.items()
    }
    games["damaged"] = KeptGame(played["game 0"]).document() | {"layout": "!"}
    *parts, report = ask("coach", games=games)
    assert [part["failure"][0] for part in parts if "failure" in part] == ["damaged"]
    assert report["weaknesses"] == ["1-1"]
    assert ask("drill/next", weaknesses=["hole"])["drill"]["pattern"] == "hole"


def test_stored_progress_opens_and_a_drill_is_explained_and_kept(page):
    stored = (DATA / "drills-v1.json").read_text()  # in which a drill on a hole is due
    page.open("#coach")
    page.run("localStorage.drills = arguments[1]", None, json.dumps(stored))
    page.click("Drills")
    page.shows("#task", "hole")
    page.shows("#records", "0 of 1")
    position = Drills(stored).next().position
    safe = analyse(position).safe
    page.click(min({*position.find(COVERED)} - safe))
    page.shows("#task", "No: ")
    eventually(lambda: page.get("#drill-grid", "!!it.querySelector('.safe')"))
    page.choose("#pattern", "1-2")
    page.shows("#task", "1-2 pattern")
    page.reload()
    page.shows("#task", "1-2 pattern")
    page.shows("#records", "0 of 2")
