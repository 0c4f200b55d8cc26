"""Reading screenshots. They are drawn here, in a font that the networks were not fitted on."""

import json
import struct
import subprocess
import sys
import zlib
from io import BytesIO
from itertools import product
from random import Random

import numpy as np
import pytest
from click.testing import CliRunner
from pictured import ROWS, read, same_fonts_everywhere, saved, window  # noqa: F401
from PIL import Image, ImageChops, ImageGrab, PngImagePlugin
from places import BOARDS
from screenshots import games, others, scenes, skins

import mssolve
from mssolve import COVERED, InputError, formats
from mssolve.cli import cli
from mssolve.formats.pictures.blanks import covered_odds
from mssolve.formats.pictures.likeness import THUMB
from mssolve.model.grid import grid_of

EXAMPLE = BOARDS / "screenshot.png"


def run(*arguments, image=None):
    return CliRunner().invoke(cli, list(map(str, arguments)), input=image and saved(image))


def blotted(cell, rows=ROWS):
    """The window, with something over one cell."""
    image, box = window(rows)
    noise = Image.frombytes("RGB", (5, 5), Random(1).randbytes(75)).resize((26, 26))
    image.paste(noise, (round(box.left + 24 * cell[1] - 1), round(box.top + 24 * cell[0] - 1)))
    return image


@pytest.mark.parametrize("family", skins.FAMILIES, ids=lambda family: family.__name__)
@pytest.mark.parametrize(("cell", "quality"), [(19.3, None), (33.4, 80)])
def test_a_game_on_a_desktop_is_read(family, cell, quality):
    game = games.screenshot(1, family, size=(10, 13, 24), cell=cell, desktop=(900, 600))
    reading = read(scenes.compressed(game.image, quality) if quality else game.image)
    assert reading.likeliest.lines() == game.rows
    assert len(reading.position.unsure) <= 2
    assert reading.screenshot.box == pytest.approx(game.box, abs=cell / 8)


@pytest.mark.parametrize("cell", [12, 110])
def test_a_bare_grid_is_read_at_any_zoom(cell):
    image, box = window(cell=cell)
    assert read(image.crop(box)).likeliest.lines() == ROWS


def test_every_sign_is_read():
    rows = ["?........", ".8.7.6.5.", ".....F...", ".4.3.2.1.", "........?"]
    assert read(window(rows, 25)[0]).position.lines() == [row.replace("?", ".") for row in rows]


def test_an_untouched_board_is_all_covered():
    assert read(window(["." * 9] * 9, 10)[0]).position.cells == bytes([COVERED] * 81)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "BMP", "GIF"])
def test_a_picture_is_known_by_its_content(kind, tmp_path):
    (path := tmp_path / "board.txt").write_bytes(saved(window()[0], kind))
    assert mssolve.read(path).lines() == mssolve.parse(path.read_bytes()).lines() == ROWS


def test_pictures_of_other_modes_and_turns_are_read():
    image, exif = window()[0], Image.Exif()
    exif[0x0112] = 6  # to be turned clockwise
    deep = image.convert("L").convert("I").point(lambda level: level * 257).convert("I;16")
    for data in (
        saved(image.convert("RGBA")),
        saved(deep),
        saved(image.rotate(90, expand=True), exif=exif),
    ):
        assert formats.read(data).likeliest.lines() == ROWS


@pytest.mark.parametrize(
    "rows",
    [
        [*ROWS[:5], ".*1112..x", *ROWS[6:]],
        ["001*....*", "0011.....", "0011.....", "001F.....", "0011....."],
    ],
)
def test_a_lost_game_shows_its_mines_and_wrong_flags(rows):
    reading = read(window(rows, 13)[0])
    signs = {(row, col): sign for row, line in enumerate(rows) for col, sign in enumerate(line)}
    mines, crossed = ({cell for cell in signs if signs[cell] == sign} for sign in "*x")
    assert (reading.position.known_mines, set(reading.wrong_flags)) == (mines, crossed)
    assert reading.position.mines == 13


@pytest.mark.parametrize("family", [skins.classic, skins.night, skins.pale, skins.glass])
def test_the_counter_gives_the_total(family):
    reading = read(window(mines=17, family=family, cell=30)[0])
    assert reading.position.mines == 17
    assert "counter" in reading.summary


def test_a_total_that_cannot_be_is_dropped_unless_it_was_given():
    image = window(mines=2)[0]
    result = run("analyse", "-", "--json", image=image)
    assert json.loads(result.stdout)["status"] == "no-total"
    assert "no layout has" in result.stderr
    assert run("analyse", "-", "--mines", 2, image=image).exit_code == 1


def test_a_wrong_flag_is_read_as_it_is_and_keeps_the_total():
    rows = [*ROWS[:5], "FF1112...", *ROWS[6:]]
    assert read(window(rows)[0]).position == mssolve.parse("\n".join(rows), mines=12)


def test_numbers_that_conflict_are_doubted_and_not_changed():
    rows = [*ROWS[:4], "131001...", *ROWS[5:]]
    reading = read(window(rows)[0])
    assert reading.likeliest.lines() == rows
    assert reading.position.unsure >= {(4, 1), (3, 1), (0, 0)}  # zeros that touch are of one kind


def test_many_flags_beside_zeros_are_doubted():
    assert not read(window(["F001.....", *ROWS[1:]])[0]).position.unsure
    rows = ["F001.....", ROWS[1], "00F112...", "F00001...", *ROWS[4:]]
    reading = read(window(rows)[0])
    assert reading.position.unsure == {(0, 0), (1, 4), (2, 2), (3, 0)}
    assert reading.position.mines is None  # the counter needs them for a total


def test_a_number_finds_room_for_its_mines_in_a_doubtful_cell():
    names = np.array([COVERED, 1, 5])  # a zero, its number, and a flag that was taken for a 5
    hunches, thumbs = np.full(3, -3, np.float32), np.zeros((3, THUMB, THUMB, 3), np.float32)
    odds = covered_odds(grid_of(1, 3), names, names == 5, hunches, thumbs, thumbs[0, ..., :1] + 1)
    assert odds.shared[0] < 0


def test_no_proof_rests_on_an_unsure_cell():
    rows = ["0001.....", "0001.....", "1111.....", *["." * 9] * 4]
    image, hidden = blotted((1, 3), rows), (1, 3)
    position = mssolve.parse(saved(image), mines=12)
    assert position[hidden] == COVERED
    assert json.loads(run("convert", "-", "--json", image=image).stdout)["unsure"] == [list(hidden)]

    answer = json.loads(run("analyse", "-", "--json", "--mines", 12, image=image).stdout)
    assert [2, 4] not in answer["safe"]
    assert list(hidden) not in answer["safe"]
    assert [3, 2] in answer["safe"]
    assert answer["best"]["cell"] != list(hidden)
    assert "?? may be misread" in run("analyse", "-", image=image).stdout


def test_no_total_rests_on_a_cell_that_may_be_a_flag():
    for settings in ({}, {"mines_left": 11}):
        reading = read(blotted((1, 4)), **settings)
        assert reading.position.mines is None
        assert "may or may not be flags" in reading.summary


def test_of_two_boards_it_says_which_it_took():
    small, large = window(ROWS[::-1], cell=16)[0], window()[0]
    both = Image.new("RGB", (700, 400), "white")
    both.paste(small, (10, 10))
    both.paste(large, (350, 20))
    reading = read(both)
    assert reading.position.lines() == ROWS
    assert f"the grid at {reading.screenshot.box}, the clearest and largest of 2" in reading.summary
    [other] = [hint.value for hint in reading.hints if hint.setting == "box"]
    assert run("convert", "-", "--box", other, image=both).stdout.split()[-8:] == ROWS[::-1]


def test_a_box_and_a_size_place_a_grid_too_small_to_be_found():
    rows = ["121", "..."]
    image, box = window(rows, 2)
    with pytest.raises(InputError, match="found no Minesweeper board"):
        read(image)
    assert read(image, box=map(round, box), size=(2, 3)).likeliest.lines() == rows
    assert read(image.crop(box), size=(2, 3)).likeliest.lines() == rows


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"box": (50, 50, 10, 10)}, "is empty"),
        ({"box": (0, 0, 900, 900)}, "reaches outside"),
        ({"box": (0, 0, 9, 9)}, "found no Minesweeper board in the box"),
        ({"size": (90, 90)}, "too small to read"),
        ({"size": (900, 900)}, "at most 12,000 cells"),
        ({"size": (0, 5)}, "at least"),
    ],
)
def test_a_bad_box_or_size_is_refused(settings, cause):
    with pytest.raises(InputError, match=cause):
        read(window()[0], **settings)


def _claiming(width, height):
    data = saved(Image.new("1", (1, 1)))
    header = data[12:16] + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize("kind", others.KINDS)
@pytest.mark.parametrize("seed", [2, 3, 4, 21])
def test_another_kind_of_grid_is_refused(kind, seed):
    with pytest.raises(InputError, match="found no Minesweeper board"):
        read(kind(Random(seed)))


def test_damaged_metadata_is_ignored():
    image, notes = window()[0], PngImagePlugin.PngInfo()
    notes.add_text("Comment", "a note")
    # A turn, and then a resolution that is text.
    mistyped = b"Exif\0\0MM\0*\0\0\0\x08\0\x02" + struct.pack(
        ">HHIHxxHHI4sI", 0x112, 3, 1, 6, 0x11A, 2, 2, b"x", 0
    )
    for data in (
        saved(image, exif=b"Exif\0\0MM\0*\0"),
        saved(image, exif=b"no metadata at all"),
        saved(image.rotate(90, expand=True), "JPEG", exif=mistyped, quality=95),
        saved(image, pnginfo=notes).replace(b"a note", b"A NOTE"),
    ):
        assert mssolve.parse(data).lines() == ROWS


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: saved(Image.new("RGB", (1, 1))), "found no Minesweeper board"),
        (lambda: saved(Image.new("RGB", (3000, 41))), "found no Minesweeper board"),
        (lambda: saved(scenes.clutter((800, 600), 30, 80, Random(0))), "--box"),
        (lambda: saved(others.sudoku(Random(0))), "does not read as one"),
        (lambda: saved(window()[0])[:900], "cut off"),
        (lambda: saved(window()[0], "JPEG")[:2000], "cut off"),
        (lambda: saved(window()[0], "WEBP")[:900], "cut off"),
        (lambda: b"\x89PNG\r\n", "cut off"),
        (lambda: _claiming(9000, 9000), "limit of 50 million pixels"),
        (lambda: _claiming(60_000, 60_000), "limit of 50 million pixels"),
    ],
)
def test_what_is_no_board_is_refused(make, cause):
    result = CliRunner().invoke(cli, ["analyse", "-"], input=make())
    assert result.exit_code == 2
    assert cause in result.stderr


def test_the_answer_is_drawn_on_the_picture(tmp_path):
    image, path = window()[0], tmp_path / "answer.png"
    answer = json.loads(run("analyse", "-", "--json", "--image", path, image=image).stdout)
    drawn, shot = Image.open(path), read(image).screenshot
    assert drawn.size == image.size
    changes = ImageChops.difference(drawn, image)
    assert changes.crop(shot.cell_box((1, 1))).getbbox() is None
    assert changes.crop((0, 0, image.width, shot.box.top - 6)).getbbox() is None
    for cell in answer["safe"]:
        red, green, _ = drawn.crop(shot.cell_box(cell)).resize((1, 1)).getpixel((0, 0))
        assert green > red + 40
    assert answer["safe"]


@pytest.mark.parametrize("command", ["analyse", "convert"])
def test_the_json_says_where_the_grid_is(command):
    image, box = window()
    answer = run(command, "-", "--json", image=image).stdout
    assert json.loads(answer)["box"] == pytest.approx(box, abs=1)
    assert command == "analyse" or mssolve.parse(answer).lines() == ROWS


@pytest.mark.parametrize("asked", [["--safe"], ["--where"], ["--hint"], [7, 8]])
def test_an_explanation_marks_its_cells_and_no_others(asked, tmp_path):
    image, path = window()[0], tmp_path / "why.png"
    answer = json.loads(run("explain", "-", *asked, "--json", "--image", path, image=image).stdout)
    named = [*answer["clues"], *answer.get("deduced_mines", []), answer.get("cell")]
    changes, shot = ImageChops.difference(Image.open(path), image), read(image).screenshot
    for cell in product(range(8), range(9)):
        left, top, right, bottom = shot.cell_box(cell)
        is_marked = changes.crop((left + 3, top + 3, right - 3, bottom - 3)).getbbox()
        assert bool(is_marked) == (list(cell) in named), cell


def test_an_explanation_of_a_text_board_is_drawn(tmp_path):
    run("explain", BOARDS / "one-two-one.txt", 0, 1, "--image", path := tmp_path / "why.svg")
    assert path.read_text().count('stroke-width="4"') == 3  # the rings


def test_the_clipboard_may_hold_a_picture_or_a_file(monkeypatch):
    for held, lines in ((window()[0], ROWS), ([str(EXAMPLE)], mssolve.read(EXAMPLE).lines())):
        monkeypatch.setattr(ImageGrab, "grabclipboard", lambda held=held: held)
        assert json.loads(run("convert", "--clipboard", "--json").stdout)["position"] == lines
    monkeypatch.setattr(ImageGrab, "grabclipboard", lambda: None)
    assert "no picture on the clipboard" in run("analyse", "--clipboard").stderr


def test_the_clipboard_reads_as_a_file_does(monkeypatch):
    image, exif = window()[0], Image.Exif()
    exif[0x0112] = 6
    deep = image.convert("L").convert("I").point(lambda level: level * 257).convert("I;16")
    turned, huge = saved(image.rotate(90, expand=True), exif=exif), _claiming(9000, 9000)
    for data, code in ((turned, 0), (saved(deep), 0), (huge, 2), (turned[:900], 2)):
        monkeypatch.setattr(ImageGrab, "grabclipboard", lambda data=data: Image.open(BytesIO(data)))
        pasted = run("convert", "--clipboard")
        assert pasted.output == CliRunner().invoke(cli, ["convert", "-"], input=data).output
        assert pasted.exit_code == code
    monkeypatch.setattr(ImageGrab, "grabclipboard", lambda: Image.open(BytesIO(b"121\n...")))
    assert "no picture on the clipboard" in run("analyse", "--clipboard").stderr


def test_a_text_board_loads_no_picture_library():
    code = "import sys, mssolve.cli.analyse; mssolve.parse('1.')"
    code += "; print({'numpy', 'PIL'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
