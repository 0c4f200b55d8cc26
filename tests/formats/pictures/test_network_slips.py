"""Where the network slips, the rest of the picture puts it right or casts doubt."""

from random import Random

import numpy as np
import pytest
from pictured import FLAGGED, read, same_fonts_everywhere, terminal, tiled  # noqa: F401
from PIL import Image, ImageChops, ImageDraw
from screenshots import games, glyphs, scenes, spoiling

from mssolve import COVERED, FLAG
from mssolve.formats.pictures.borders import open_sides
from mssolve.formats.pictures.choosing import grids_in
from mssolve.formats.pictures.edges import Edges
from mssolve.formats.pictures.filling import filled_out
from mssolve.formats.pictures.lattice import Lattice
from mssolve.formats.pictures.naming import name_cells
from mssolve.formats.pictures.sighting import sight
from mssolve.formats.pictures.tiles import NO_CELL, plainly
from mssolve.formats.pictures.trimming import trimmed


def test_a_board_does_not_end_before_a_row_of_bare_zeros_and_its_own_digits():
    rows = [*["." * 10] * 4, "..11111111", "1110000000"]
    image = terminal(rows, "#", " ")
    seen = sight(image, Lattice(49, 48.5, 22, 23, 5, 10), np.float32([40, 10, 30]))
    seen.ringed_looks[-1] = plainly(NO_CELL)
    assert "bottom" in open_sides(image, seen, is_size_given=False, has_header=False)


def test_blurred_numbers_that_pass_for_blanks_do_not_make_zeros_surely_covered():
    game = games.screenshot(40243)
    assert not game.misread(read(scenes.compressed(game.image, 80)))


def test_a_flat_cell_in_the_covered_colour_is_no_flag():
    seen = sight(tiled(["0001...."] * 7, {".": "#3060c0"}), Lattice(40, 50, 34, 34, 7, 8))
    seen.looks[[1, 4], 4] = np.logaddexp(plainly(COVERED) - 0.5, plainly(FLAG) - 1)
    names = name_cells(seen, cut=np.zeros(7 * 8, bool))
    assert (names.looks.reshape(7, 8)[:, 4:] == COVERED).all()
    assert not names.doubts.any()


def test_a_wide_frame_in_the_colour_of_the_tiles_is_no_line_of_cells():
    image = tiled(["0001..."] * 9, {".": "#3060c0"})
    pen = ImageDraw.Draw(image)
    pen.rectangle((6, 50, 38, 355), "#e4e4e4")
    for x in range(10, 140, 34):  # its bevel lies where the zeros have their lines
        pen.line((x, 50, x, 355), "#a0a0a0")
    seen = sight(image, Lattice(40, 50, 34, 34, 9, 7))
    assert filled_out(image, seen, lambda lattice, _: lattice).lattice == seen.lattice


@pytest.mark.parametrize("zeros", ["#fafafa", "#f4f4f4", "#f0f0f0", "#eeeeee"])
def test_zeros_that_are_nearly_like_covered_cells_are_not_surely_covered(zeros):
    rows = ["0001....", "0001....", "1112....", *["........"] * 5]
    colours = {".": "#eaeaea", "0": zeros, "1": "#ddfac3", "2": "#ecedbf"}
    position = read(tiled(rows, colours)).position
    assert all(position[0, col] == 0 or (0, col) in position.unsure for col in range(3))


def test_a_photographed_puzzle_goes_as_far_as_its_border(monkeypatch):
    def short(*arguments):
        grids = grids_in(*arguments)
        return [grid.part(1, 0, grid.lattice.rows - 1, grid.lattice.cols) for grid in grids]

    monkeypatch.setattr("mssolve.formats.pictures.reader.grids_in", short)
    puzzle = games.printed(3)
    assert read(spoiling.photographed(puzzle.image, Random(3))).position.lines() == puzzle.rows


def test_a_flag_that_is_a_copy_of_a_number_is_in_doubt():
    seen = sight(tiled(FLAGGED, {".": "#3060c0"}, flag="F"), Lattice(40, 50, 34, 34, 8, 9))
    seen.looks[3, 5] = plainly(FLAG)
    doubts = name_cells(seen, cut=np.zeros(8 * 9, bool)).doubts.reshape(8, 9)
    assert doubts[3, 5]
    assert not doubts[1, 4]


def test_a_line_of_a_photographed_puzzle_is_no_line_of_labels():
    rows = ["1......", "...1...", "2......", ".....3.", "3......", "0..21.0", "41....."]
    image = tiled(rows, {".": "#e4e4e4"}, zero="0")
    shade = Image.linear_gradient("L").resize(image.size).point(lambda level: 255 - level // 2)
    image = ImageChops.multiply(image, shade.convert("RGB"))
    seen = sight(image, Lattice(40, 50, 34, 34, 7, 7))
    assert trimmed(image, seen).lattice == seen.lattice


def test_the_page_above_covered_cells_is_no_block_of_zeros_for_a_caption_in_it():
    rows = ["....1000000", "....1000000", "....2111111", *["." * 11] * 4]
    image = Image.new("RGB", (500, 400), "navy")
    image.paste(terminal(rows, "#", " ").crop((49, 3, 291, 210)), (49, 3))
    ImageDraw.Draw(image).text((148, 37), "7", "white", glyphs.font("", 19), "mm")
    seen = sight(image, Lattice(49, 48.5, 22, 23, 7, 11), np.float32([40, 10, 30]))
    assert filled_out(image, seen, lambda lattice, _: lattice).lattice == seen.lattice


@pytest.mark.parametrize("offset", [0, 17, 23])
def test_a_patch_is_carried_on_over_its_own_board_and_not_over_one_out_of_step(offset):
    board = tiled(["." * 9] * 9, {".": "#3060c0"}).crop((40, 50, 346, 356))
    image = Image.new("RGB", (700, 380), "white")
    for left in (40, 346 + offset):
        image.paste(board, (left, 50))
    whole = Edges(image, 1).spanned(Lattice(142, 152, 34, 34, 3, 3))
    if offset:
        assert whole.box.right < 346 + 2
    else:
        assert whole.box.right > 550
        assert whole.width == pytest.approx(34, abs=0.1)
