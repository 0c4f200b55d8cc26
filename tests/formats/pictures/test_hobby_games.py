"""Games with signs and colours of their own, whose meanings the numbers must show."""

from itertools import product

import pytest
from pictured import (  # noqa: F401
    FLAGGED,
    SQUARE,
    UNFLAGGED,
    is_read,
    read,
    same_fonts_everywhere,
    tiled,
    window,
)
from PIL import Image, ImageDraw
from screenshots import games, glyphs, hobbies, skins

from mssolve import InputError
from mssolve.formats.pictures.lattice import Lattice
from mssolve.formats.pictures.sighting import sight
from mssolve.formats.pictures.tiles import NO_CELL
from mssolve.formats.pictures.trimming import trimmed

BLUE, GRID = {".": "#3060c0"}, (40, 50, 346, 322)


def captioned(text, rows=FLAGGED, place=(40, 25)):
    image = tiled(rows, BLUE, flag="F")
    ImageDraw.Draw(image).text(place, text, "black", glyphs.font("", 18), "lm")
    return image


@pytest.mark.parametrize("colour", ["#c02020", "#e8d020", "#20a040"])
def test_flags_may_be_only_a_colour(colour):
    assert is_read(tiled(FLAGGED, BLUE | {"F": colour}), FLAGGED)


def test_flags_that_are_only_a_colour_are_not_counted():
    image = tiled(FLAGGED, BLUE | {"F": "#c02020"})
    ImageDraw.Draw(image).text((40, 25), "Mines left: 10", "black", glyphs.font("", 18), "lm")
    assert read(image).position.mines is None


@pytest.mark.parametrize("cells", [[(1, 4)], [(5, 0), (5, 1)]], ids=["alone", "too many"])
def test_a_colour_that_need_not_be_a_flag_is_unsure(cells):
    image = tiled(UNFLAGGED, BLUE | dict.fromkeys(cells, "#c02020"))
    assert read(image).position.unsure == set(cells)


def toolkit(rows, page, spare=0):
    """Numbers on tints of their own, with `spare` pixels shared out among the first cells."""
    image = Image.new("RGB", (420, 380), page)
    pen, fills = ImageDraw.Draw(image), {".": "#babdb6", "0": "#dededc", "1": "#ddfac3"}
    for row, line in enumerate(rows):
        for col, sign in enumerate(line):
            x, y = (40 + 28 * at + min(at, spare) for at in (col, row))
            right, bottom = x + 23 + (col < spare), y + 23 + (row < spare)
            pen.rectangle((x, y, right, bottom), fills.get(sign, "#ecedbf"))
            if sign not in ".0":
                pen.text((x + 12, y + 12), sign, "#333", glyphs.font("", 17), "mm")
    return image


@pytest.mark.parametrize("page", ["#f6f5f4", "#353535"])
def test_the_first_cells_may_be_a_pixel_larger(page):
    rows = [".1.........", "...........", "....2222...", "....1001...", "....2222..."]
    rows += ["." * 11] * 5
    assert is_read(toolkit(rows, page, spare=3), rows)


def test_a_view_that_is_scrolled_one_way_may_be_scrolled_the_other():
    image = toolkit([*UNFLAGGED, "." * 9], "white")
    ImageDraw.Draw(image).rectangle((0, 40 + 28 * 7 + 7, 420, 380), "white")
    assert read(image).position.unsure_edges == {"bottom", "right"}


def test_an_untouched_board_needs_no_counter_if_its_tiles_are_raised():
    image = Image.new("RGB", (300, 300), "#e6e6e6")
    pen = ImageDraw.Draw(image)
    for x, y in product(range(60, 240, 20), repeat=2):
        pen.line([(x, y + 18), (x, y), (x + 18, y)], "white", 2)
        pen.line([(x + 1, y + 18), (x + 18, y + 18), (x + 18, y + 1)], "#999", 2)
    assert is_read(image, ["." * 9] * 9)


@pytest.mark.parametrize("share", [0.4, 0.6, 0.8])
@pytest.mark.parametrize("family", [skins.lawn, skins.lineless, skins.terminal])
def test_a_line_that_is_cut_through_is_no_frame(family, share):
    image, box = window(FLAGGED, family=family)
    cut = image.crop((round(box.left + box.width / 9 * (2 - share)), 0, *image.size))
    assert "left" in read(cut).position.unsure_edges


@pytest.mark.parametrize(("covered", "opened"), [("#d8d8d8", "#e4e4e4"), ("#eee", "#e4e4e4")])
def test_a_faint_difference_is_enough_where_there_is_no_noise(covered, opened):
    assert is_read(tiled(UNFLAGGED, {".": covered, "0": opened}), UNFLAGGED)


def test_a_game_may_leave_the_corners_of_an_opening_covered():
    rows = ["0001.....", "0001.....", "0002.....", "112......", *["." * 9] * 4]
    assert is_read(tiled(rows, BLUE), rows)


def test_a_wall_of_tiles_is_no_part_of_the_board():
    image = tiled([f"{row}." for row in UNFLAGGED], BLUE | {(row, 9): "black" for row in range(8)})
    assert read(image).likeliest.lines() == UNFLAGGED


@pytest.mark.parametrize(("height", "is_whole"), [(640, True), (460, False)])
def test_a_board_may_fill_the_width_of_a_phone(height, is_whole):
    image, rows = Image.new("RGB", (306, height), "#305030"), [*SQUARE, "." * 9]
    board = tiled(SQUARE, BLUE, flag="F").crop((40, 50, 346, 356))
    image.paste(board, (0, 104))
    image.paste(board, (0, 70))
    position = read(image).position
    assert position.lines() == rows if is_whole else {"left", "right"} <= position.unsure_edges


def test_flags_may_have_a_sign_that_is_no_flag():
    image = tiled(FLAGGED, BLUE)
    for x, y in (40 + 4.5 * 34, 50 + 1.5 * 34), (40 + 1.5 * 34, 50 + 5.5 * 34):
        ImageDraw.Draw(image).text((x, y), "H", "yellow", glyphs.font("", 22), "mm")
    assert is_read(image, FLAGGED)


def test_a_board_may_fill_its_window():
    image = Image.new("RGB", (500, 480), "#40805a")
    pen = ImageDraw.Draw(image)
    pen.rectangle((90, 60, 395, 430), "white")
    pen.text((100, 66), "Minesweeper", "black", glyphs.font("", 18))
    image.paste(tiled(SQUARE, BLUE, flag="F").crop((*GRID[:3], GRID[3] + 34)), (90, 95))
    assert is_read(image, SQUARE)


def test_whole_lines_of_bare_zeros_belong_to_the_board():
    rows = [f"000{number}....." for number in "122211"]
    image = tiled(rows, BLUE)
    pen = ImageDraw.Draw(image)
    pen.rectangle((40, 50, 40 + 4 * 34, 50 + 6 * 34), "#d0d0d0")
    for row, line in enumerate(rows):
        pen.text((40 + 3.5 * 34, 67 + 34 * row), line[3], "black", glyphs.font("", 22), "mm")
    assert read(image).likeliest.lines() == rows


@pytest.mark.parametrize(
    ("caption", "rows", "total"),
    [
        ("Mines left: 11", FLAGGED, 13),
        ("REMAINING BOMBS: 11", FLAGGED, 13),
        ("Time: 20    Flags: 11", FLAGGED, 13),
        ("Mines: 13", UNFLAGGED, 13),
        ("[0:00] Marked: 0 / 10", UNFLAGGED, 10),
        ("Mines: 2/13Time: 00:07", FLAGGED, 13),
        ("Mines: 8", SQUARE, 10),  # as the size bears out
        ("Mines: 13", FLAGGED, None),  # which may count down or not
        ("Mines: 10", SQUARE, None),
        ("15          0:42", FLAGGED, None),
        ("Moves: 11          0:42", FLAGGED, None),
        ("Cells left: 11", FLAGGED, None),
        ("Minesweeper 10x10", UNFLAGGED, None),
    ],
)
def test_a_number_is_the_counter_only_if_its_label_leaves_no_doubt(caption, rows, total):
    assert read(captioned(caption, rows)).position.mines == total


def test_a_number_of_mines_that_is_too_small_for_the_total_counts_down():
    rows = ["F1001F", "110011", "000000", "110011", "F1012.", "1101.."]
    assert read(captioned("Mines: 2", rows)).position.mines == 5
    assert "5 may be the total or the mines left" in read(captioned("Mines: 5", rows)).summary


def test_the_clock_may_stand_on_the_left():
    image, box = window(SQUARE, mines=10)
    lamps = (round(box.left), 0, round(box.left + box.width / 2.6), round(box.top))
    other = window(SQUARE, mines=13)[0]
    other.paste(image.crop(lamps), (round(box.right) - lamps[2] + lamps[0], 0))
    assert read(other).position.mines == 10


def test_a_counter_may_stand_far_to_the_side():
    image = Image.new("RGB", (700, 380), "white")
    image.paste(tiled(SQUARE, BLUE, flag="F"))
    ImageDraw.Draw(image).text((620, 150), "8", "black", glyphs.font("", 40))
    assert read(image).position.mines == 10


@pytest.mark.parametrize("family", [hobbies.exercise, hobbies.console])
def test_no_false_number_is_read_in_any_skin(family):
    answered = 0
    for seed in range(10):
        game = games.screenshot(seed, family, size=(9, 10, 14))
        try:
            reading = read(game.image)
        except InputError:
            continue
        assert not [fault for fault in game.misread(reading) if fault[-1].isdigit()], seed
        answered += 1
    assert answered >= 6


def test_a_last_column_of_written_zeros_is_no_wall():
    rows = [f"..{number}...{number}0" for number in "11122211"]
    image = tiled(rows, {".": "#222", "0": "white", "1": "white", "2": "white"}, zero="0")
    seen = sight(image, Lattice(40, 50, 34, 34, 8, 8))
    seen.looks[:, -1, NO_CELL] = -2  # as when the lattice lies a little off
    assert trimmed(image, seen).lattice == seen.lattice
