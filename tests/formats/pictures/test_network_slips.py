"""Where the network slips, the rest of the picture puts it right or casts doubt."""

from random import Random

import numpy as np
import pytest
from pictured import read, same_fonts_everywhere, terminal, tiled  # noqa: F401
from PIL import ImageDraw
from screenshots import games, scenes, spoiling

from mssolve import COVERED, FLAG
from mssolve.formats.pictures.borders import open_sides
from mssolve.formats.pictures.choosing import grids_in
from mssolve.formats.pictures.filling import filled_out
from mssolve.formats.pictures.lattice import Lattice
from mssolve.formats.pictures.naming import name_cells
from mssolve.formats.pictures.sighting import sight
from mssolve.formats.pictures.tiles import NO_CELL, plainly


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
