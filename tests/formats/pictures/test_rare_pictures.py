"""Boards that are not square cells between lines with blank zeros."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest
from pictured import ROWS, UNFLAGGED, read, same_fonts_everywhere, terminal, tiled, window  # noqa: F401
from PIL import Image, ImageDraw, ImageOps
from screenshots import games, glyphs, skins, spoiling
from screenshots.sprites import BLACK, Face

from mssolve import InputError, analyse
from mssolve.formats.pictures import sighting, tiles


def changed(family, **changes):
    return lambda rng: replace(family(rng), **changes)


@pytest.mark.parametrize(
    "family",
    [
        changed(skins.pale, typed=(("0", "0", BLACK),)),
        changed(skins.pale, aspect=1.5),
        changed(skins.pale, aspect=0.8),
    ],
    ids=["written zeros", "wide cells", "tall cells"],
)
def test_a_homemade_game_is_read(family):
    assert read(window(family=family, cell=30)[0]).position.lines() == ROWS


@pytest.mark.parametrize(
    ("covered", "zero", "labels"), [("#", "0", False), ("#", "0", True), ("#", " ", False)]
)
def test_a_game_in_a_terminal_is_read(covered, zero, labels):
    position = read(terminal(ROWS, covered, zero, labels=labels)).position
    assert (position.lines(), position.unsure) == (ROWS, set())


def test_a_terminal_that_is_cut_between_two_lines_has_an_unsure_edge():
    position = read(terminal(ROWS).crop((0, 0, 500, 210))).position
    assert (position.rows, position.unsure_edges) == (7, {"bottom"})


def test_zeros_that_are_bare_ground_are_read():
    page = (238, 238, 238)
    tile = Face((0, 150, 136), gap=0.04, line_colour=page)
    family = changed(skins.pale, covered=tile, opened=Face(page), page=page, framed=False)
    assert read(window(family=family, cell=40)[0]).likeliest.lines() == ROWS


@pytest.mark.parametrize("seed", range(4))
def test_a_printed_puzzle_is_read_straight_or_askew(seed):
    puzzle = games.printed(seed)
    image = spoiling.photographed(puzzle.image, Random(seed)) if seed else puzzle.image
    reading = read(image)
    assert reading.position.lines() == puzzle.rows
    assert ("straightened" in reading.summary) == bool(seed)


def test_a_digit_that_is_always_taken_for_another_is_no_fact(monkeypatch):
    def blind_to_threes(sheet):
        looks = tiles.looks_of(sheet)
        looks[..., 1], looks[..., 3] = np.logaddexp(looks[..., 1], looks[..., 3]), -20
        return looks

    monkeypatch.setattr(sighting, "looks_of", blind_to_threes)
    rows = [*ROWS[:7], "......3.3"]  # as 1s, they would conflict with nothing
    assert read(window(rows)[0]).position.unsure == {(7, 6), (7, 8)}


def test_a_huge_picture_is_searched_in_a_smaller_copy(monkeypatch):
    looked_at = []
    monkeypatch.setattr(
        "mssolve.formats.pictures.edges.Edges.seeds",
        lambda edges: looked_at.append(edges.image.size) or (),
    )
    with pytest.raises(InputError, match="found no Minesweeper board"):
        read(Image.new("RGB", (3200, 3200)))
    assert max(looked_at) == (1600, 1600)


def test_where_much_is_illegible_a_blank_proves_no_cell_safe():
    image, box = window([*ROWS[:2], "F00112...", *ROWS[3:]])
    assert not read(image).position.unsure
    for row, col in [(row, col) for row in range(8) for col in (6, 7, 8) if (row + col) % 2][:9]:
        place = box.left + 24 * col + 12, box.top + 24 * row + 12
        ImageDraw.Draw(image).text(place, "AKMWHNR&"[row], "black", glyphs.font("", 18), "mm")
    position = read(image).position
    assert position.unsure >= {(1, 0), (1, 1), (2, 1), (3, 0), (3, 1)}
    assert (2, 0) not in analyse(position).wrong_flags


@pytest.mark.parametrize("light", [0.25, 0.35])
def test_the_blanks_of_a_page_in_uneven_light_are_covered(light):
    rows = ["....1....", ".........", "1....1..2", ".......5.", "11.....4.", ".11....32"]
    rows += ["....2....", "....2...1", "..2..1..."]
    rng = Random(1)
    image = window(rows, family=changed(skins.paper, sweep=0), cell=44)[0]
    spoiling.light_unevenly(image, light, rng)
    position = read(image).position
    assert (position.lines(), position.unsure) == (rows, set())


def test_no_blank_is_surely_a_zero_without_a_sure_number_to_compare_it_with():
    image, box = window(["1" * 9, *["100000001"] * 6, "1" * 9])
    with pytest.raises(InputError, match="found no"):
        read(image.crop(box))  # all the numbers are on unsure edges


@pytest.mark.parametrize(
    ("fence", "aspect"), [("[] ", 1.45), ("|| ", 2)], ids=["brackets", "rules"]
)
def test_cells_that_are_typed_between_other_signs_are_read(fence, aspect):
    white, face = (220, 220, 220), Face(BLACK)
    family = changed(
        skins.terminal, covered=face, opened=face, page=BLACK, inks=[white] * 8, digit_height=0.6,
        typed=((".", "#", white), ("0", "0", white), ("F", "F", white)), fence=fence, aspect=aspect,
    )  # fmt: skip
    image = ImageOps.expand(window(family=family, cell=20)[0], 40)
    assert read(image).likeliest.lines() == ROWS


def test_question_marks_may_be_how_a_terminal_draws_covered_cells():
    position = read(terminal(ROWS, "?", " ")).position
    assert (position.lines(), position.unsure) == (ROWS, set())


def test_small_digits_in_a_corner_of_their_cells_are_read():
    family = changed(skins.pale, digit_height=0.3, lift=0.12, nudge=0.15, side=48)
    position = read(window(UNFLAGGED, family=family, cell=48)[0]).position
    assert (position.lines(), position.unsure) == (UNFLAGGED, set())


def test_where_zeros_are_written_a_blank_that_looks_opened_is_unsure():
    image = tiled(
        UNFLAGGED, {".": "#3060c0", (2, 3, "ink"): "#e4e4e4", (3, 5, "ink"): "#e4e4e4"}, "0"
    )
    assert read(image).position.unsure >= {(2, 3), (3, 5)}


@pytest.mark.parametrize(
    "colours",
    [{"0": "#808080"}, {(6, 4): "#e4e4e4"}, {(3, 5): "#207020", (3, 5, "ink"): "white"}],
    ids=["zeros of their own colour", "a lit cell", "a cursor on a number"],
)
def test_other_colours_need_cause_no_doubt(colours):
    position = read(tiled(UNFLAGGED, {".": "#a0b8d8"} | colours)).position
    assert (position.lines(), position.unsure) == (UNFLAGGED, set())


@pytest.mark.parametrize(("bottom", "edges"), [(334, set()), (290, {"bottom"})])
def test_tiles_end_where_the_page_goes_on_but_not_in_a_gap(bottom, edges):
    image = tiled(UNFLAGGED, {".": "#3060c0"}).crop((28, 0, 358, bottom))
    assert read(image).position.unsure_edges == edges


def test_the_more_tile_like_blanks_are_covered_if_the_numbers_could_count_either_kind():
    rows = ["00001...", "00001...", "11211...", *["........"] * 5]
    colours = {".": "#babdb6", "0": "#dededc", "1": "#ddfac3", "2": "#ecedbf"}
    position = read(tiled(rows, colours)).position
    assert (position.lines(), position.unsure) == (rows, set())
