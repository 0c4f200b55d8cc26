"""Boards in and out."""

from visitor import ONE_TWO_ONE

SAFE = "covered, proved safe, best click"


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
    page.paste(page.url + ONE_TWO_ONE + "\n")
    page.says((1, 1), SAFE)
    page.click("#analyse [name=mines]")
    page.paste("mines: 1\n1.\n..")
    page.says((1, 1), "covered.*33.3%.*")


def test_with_nothing_to_export_there_is_nothing_to_copy(page):
    page.open("#board=1./1./")
    page.click("Export")
    page.choose("#export-format", "mine")
    page.shows("#export-note", "needs the total")
    page.has("#export-copy", "it.disabled", True)


def test_the_dialogue_s_example_is_a_possible_position(page):
    page.open()
    page.paste(page.get("#import-text", "it.placeholder"))
    page.says((1, 3), SAFE)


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
