"""Boards in and out."""

import pytest
from places import BOARDS
from visitor import ONE_TWO_ONE

SAFE = "covered, proved safe, best click"


@pytest.mark.every_browser
def test_import_by_paste_and_drop_then_export(page):
    page.open()
    page.paste("4x3x2\n001F\n002H\n001H")
    page.says((1, 3), SAFE)
    page.shows("#source", "Read as")
    page.click("Export")
    page.has("#export-text", "it.value", "mines: 2\n001F\n002.\n001.\n")
    assert page.download("Save", "board.txt") == b"mines: 2\n001F\n002.\n001.\n"
    page.click("Close", "Undo")
    assert page.text("#source") == ""

    page.send(bytes([5, 2, 0, 1, 3, 0]))  # MBF, which is binary
    page.says((1, 4), "covered.*10.0% chance of a mine")


def test_a_paste_arrives_wherever_the_focus_is(page):
    page.open("#play")
    page.click("#no-guess")
    page.paste(f"Look at https://example.org/solver/{ONE_TWO_ONE} please\n")
    page.says((1, 1), SAFE)
    page.click("#analyse [name=mines]")
    page.paste("mines: 1\n1.\n..")
    page.says((1, 1), "covered.*33.3%.*")


def test_the_example_is_possible_and_nothing_to_export_is_nothing_to_copy(page):
    page.open()
    page.paste(page.get("#import-text", "it.placeholder"))
    page.says((1, 3), SAFE)
    page.fill("#analyse [name=mines]", "")
    page.click("Export")
    page.choose("#export-format", "mine")
    page.shows("#export-note", "needs the total")
    page.has("#export-copy", "it.disabled", True)


def test_an_ambiguous_text_offers_its_readings_symbols_and_boards(page):
    page.open()
    page.paste("..#.#\n.....\n.....\n...#.\n")
    page.shows("#import-error", "Use")
    page.click("Use symbols")
    page.shows("#source", "4x5")

    page.paste("1q\nqq")
    page.click("Give the symbols")
    page.type(*"covered=q\n")
    page.shows("#status", "2x2")

    page.paste("mines: 1\n1.\n..\n\nmines: 2\n121\n...")
    page.shows("#import-error", "2 boards")
    page.click("Give the board number")
    page.type("2", "\n")
    page.says((1, 1), SAFE)

    page.paste('[["1", "1"], ["X", "E"]]')
    page.shows("#source", "This game is lost")
    page.shows("#why", "Best guess")
    page.click("Show the mines of the loss")
    page.says((1, 0), "mine, shown by the loss.*")


def test_bad_text_is_kept_named_and_never_markup(page):
    page.open(ONE_TWO_ONE)
    text = "1.\n<img src=x onerror=alert(1)>\n.."
    page.paste(text)
    page.shows("#import-error", "Line 2")
    page.has("#import-text", "it.value", text)
    assert page.get("#importer", "it.querySelector('[onerror]')") is None
    assert page.run("return location.hash") == ONE_TWO_ONE
    page.fill("#import-text", "1 ?\n? ?")
    assert page.text("#import-error") == ""
    page.fill("#importer [name=mines]", 1)
    page.click("Import board")
    page.says((0, 1), "covered.*33.3%.*")


def test_no_file_gets_the_settings_of_an_earlier_one_or_is_ignored_unsaid(page, tmp_path):
    (board := tmp_path / "board.txt").write_text("mines: 2\n121\n...")
    page.open()
    page.send(b"no board")
    page.fill("#importer [name=symbols]", "covered=q")
    page.choose("#importer [name=format]", "mbf")
    page.run("it.value = '0, 0, 9, 9'", "#importer [name=box]")
    page.driver.find_element("css selector", "#importer [name=file]").send_keys(str(board))
    page.click("Import board")
    page.says((1, 1), SAFE)

    page.send({"first.txt": b"mines: 1\n1.\n..", "second.txt": b"mines: 1\n1.."})
    page.shows("#reading", "of 2 files, this is first.txt")
    page.holds("1./../")
    page.click("Read second.txt")
    page.holds("1../")


def test_the_paste_button_takes_a_picture(page):
    page.open()
    permissions = ["clipboardReadWrite", "clipboardSanitizedWrite"]
    page.driver.execute_cdp_cmd("Browser.grantPermissions", {"permissions": permissions})
    copy = """const blob = new Blob([new Uint8Array(arguments[1])], { type: "image/png" });
        return navigator.clipboard.write([new ClipboardItem({ "image/png": blob })]);"""
    page.run(copy, None, list((BOARDS / "screenshot.png").read_bytes()))
    page.click("Paste")
    page.shows("#status", "50 mines")
