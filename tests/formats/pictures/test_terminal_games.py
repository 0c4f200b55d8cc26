"""Boards that are typed: cursors, labels, rules and blocks of one colour."""

import numpy as np
import pytest
from pictured import FLAGGED, SQUARE, is_read, read, same_fonts_everywhere, terminal  # noqa: F401
from PIL import Image, ImageDraw
from screenshots import glyphs

from mssolve.formats.pictures.filling import filled_out
from mssolve.formats.pictures.lattice import Lattice
from mssolve.formats.pictures.sighting import sight

PAGE, INK = (40, 10, 30), (220, 220, 220)


def type_at(image, row, col, sign, ink=INK, ground=None):
    pen, x, y = ImageDraw.Draw(image), 60 + 22 * col, 60 + 23 * row
    if ground:
        pen.rectangle((x - 11, y - 11, x + 10, y + 11), ground)
    pen.text((x, y), sign, ink, glyphs.font("", 19), "mm")


@pytest.mark.parametrize("signs", ["?-X", "*.F", "- *", "X0P", "#.?"])
def test_any_signs_may_stand_for_covered_cells_zeros_and_flags(signs):
    assert is_read(terminal(FLAGGED, *signs), FLAGGED)


@pytest.mark.parametrize("width", [10, 12, 14])
def test_a_cell_may_be_one_character(width):
    assert is_read(terminal(FLAGGED, "#", ".", width=width), FLAGGED)


@pytest.mark.parametrize(("row", "col", "sign"), [(2, 3, "1"), (3, 7, "#"), (1, 1, "0")])
@pytest.mark.parametrize(("ink", "ground"), [(PAGE, INK), ("white", "#2040c0")])
def test_a_cursor_costs_nothing(row, col, sign, ink, ground):
    type_at(image := terminal(FLAGGED), row, col, sign, ink, ground)
    assert is_read(image, FLAGGED)


def test_a_cursor_that_hides_its_cell_leaves_it_unsure():
    type_at(image := terminal(FLAGGED), 2, 3, " ", ground=INK)
    assert (2, 3) in read(image).position.unsure


@pytest.mark.parametrize("digit", "3568")
def test_a_rare_digit_under_the_cursor_is_not_taken_for_a_common_one(digit):
    type_at(image := terminal(FLAGGED), 6, 7, digit, PAGE, INK)
    position = read(image).position
    assert (6, 7) in position.unsure or position[6, 7] == int(digit)


def test_a_square_board_may_end_in_a_line_of_bare_zeros():
    rows = [f"0{number}......" for number in "12221111"]
    assert is_read(terminal(rows, "#", " "), rows)


def test_bare_zeros_go_as_far_as_the_labels():
    rows = [*["." * 9] * 5, "1" * 9, *["0" * 9] * 3]
    image = terminal(rows, "#", " ")
    for row, letter in enumerate("abcdeghij"):
        type_at(image, row, -1.4, letter)
    assert is_read(image, rows)


def test_covered_cells_may_be_one_flat_block():
    rows = [f"{row}......" for row in [*FLAGGED, *["." * 9] * 5]]
    image = Image.new("RGB", (500, 400), PAGE)
    for row, line in enumerate(rows):
        for col, sign in enumerate(line):
            ground = "#606070" if sign in ".F" else PAGE
            type_at(image, row, col, sign.replace(".", " "), ground=ground)
    assert read(image).likeliest.lines() == rows


def test_the_page_is_no_block():
    image = Image.new("RGB", (560, 460), "#4080c0")
    image.paste(terminal(FLAGGED, "#", " ").crop((49, 48, 500, 400)), (30, 30))
    assert read(image).likeliest.lines() == FLAGGED


def test_a_box_may_stand_close_round_the_cells():
    image = terminal(FLAGGED, "-", "0")
    ImageDraw.Draw(image).rectangle((44, 40, 252, 242), outline="white", width=2)
    assert is_read(image, FLAGGED)


def test_what_is_outside_the_picture_is_no_bare_ground():
    image = terminal(SQUARE).point(lambda level: level * (level > 40))  # on black
    assert "right" in read(image.crop((0, 0, 60 + 22 * 8 + 11, 400))).position.unsure_edges


def test_a_coordinate_is_no_counter():
    assert read(terminal(SQUARE, labels=True)).position.mines is None


def test_the_edge_of_the_picture_is_no_label():
    rows = ["0" * 9, "1" * 9, *["." * 9] * 6, "1" * 9]
    image = terminal(rows, "#", " ").point(lambda level: level + 30)
    for row, letter in enumerate("abcdeghij"):
        type_at(image, row, -1.2, letter)
    image, signs = image.crop((22, 0, 500, 280)), Lattice(27, 71.5, 22, 23, 8, 9)
    seen = sight(image, signs, ground=np.add(PAGE, 30))
    assert filled_out(image, seen, lambda lattice, _: lattice).lattice == signs.pushed(0, 1)
