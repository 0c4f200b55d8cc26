"""What is cropped off a screenshot, or hidden in it, is in doubt. The rest is not."""

from random import Random

import pytest
from pictured import ROWS, read, same_fonts_everywhere, window  # noqa: F401
from PIL import Image, ImageDraw
from screenshots import games, skins, spoiling

from mssolve import InputError, formats
from mssolve.formats.writing import transcript

CELL = 24
SIDES = ("left", "top", "right", "bottom")  # in a box's order
FRAMED = [skins.classic, skins.pale, skins.glass]


def view(image, box, side, inset):
    """All of the picture, up to `inset` pixels inside one side of the grid."""
    edges, at = [0, 0, *image.size], SIDES.index(side)
    edges[at] = round(box[at] + (inset if at < 2 else -inset))
    return edges


def pointed(image, x, y, shape, height, is_white):
    image, sprite = image.copy(), spoiling.pointer(shape, height, is_white=is_white)
    image.paste(sprite, (round(x - height / 3), round(y - height / 2)), sprite)
    return image


@pytest.mark.parametrize("family", FRAMED)
@pytest.mark.parametrize(("side", "past_a_line"), [*zip(SIDES, (3, 10, -4, 0), strict=True)])
def test_only_the_side_that_is_cropped_is_in_doubt(family, side, past_a_line):
    image, box = window(family=family)
    position = read(image.crop(view(image, box, side, CELL - past_a_line)), mines=12).position
    assert (position.unsure_edges, position.mines) == ({side}, None)


@pytest.mark.parametrize("side", SIDES)
def test_a_side_under_another_window_is_in_doubt(side):
    image, box = window()
    shown, over = view(image, box, side, CELL), Image.new("RGB", image.size, (240, 240, 240))
    over.paste(image.crop(shown), shown[:2])
    assert read(over).position.unsure_edges == {side}


def test_the_cells_under_an_empty_window_are_in_doubt():
    image, box = window()
    corners = [box[at % 2] + CELL * cells for at, cells in enumerate((4, 3, 8, 7))]
    ImageDraw.Draw(image).rectangle(corners, "lightyellow", "black")
    reading = read(image, box=map(round, box), size=(8, 9))
    assert reading.position.unsure >= {(row, col) for row in range(3, 7) for col in range(4, 8)}


def test_a_few_pixels_of_frame_show_that_the_board_ends():
    image, box = window()
    position = read(image.crop(view(image, box, "bottom", -5))).position
    assert (position.lines(), position.mines) == (ROWS, 12)


def test_a_size_vouches_for_a_bare_grid():
    image, box = window()
    reading = read(image.crop(box))
    assert reading.position.unsure_edges == set(SIDES)
    assert [hint.value for hint in reading.hints if hint.setting == "size"] == ["8x9"]
    assert read(image.crop(box), size=(8, 9)).position.lines() == ROWS


def test_a_hidden_cell_on_an_unsure_edge_stays_unsure_when_the_edge_is_settled():
    image, box = window()
    image = pointed(image, box.left + 6.5 * CELL, box.bottom - CELL / 2, "arrow", 16, True)
    text = transcript(read(image.crop(view(image, box, "bottom", 0)))).decode()
    assert "unsure: bottom (7,6)\n" in text
    assert transcript(formats.read(text)).decode() == text
    assert formats.read(text.replace("bottom", "")).position.unsure == {(7, 6)}


def test_a_size_does_not_vouch_for_cells_that_are_out_of_view():
    image, box = window()
    position = read(image.crop(view(image, box, "bottom", CELL)), size=(8, 9), mines=12).position
    assert position.unsure_edges
    assert position.mines is None


def test_a_preset_size_vouches_only_for_a_bare_grid_and_gives_no_total():
    image, box = window([*ROWS, "." * 9, "." * 9])
    nine_rows = box._replace(bottom=box.bottom - CELL)
    bare = read(image.crop(nine_rows)).position
    assert (bare.rows, bare.cols, bare.unsure, bare.mines) == (9, 9, set(), None)
    assert read(image.crop(view(image, box, "bottom", CELL))).position.unsure_edges == {"bottom"}
    sliver = nine_rows._replace(bottom=nine_rows.bottom + 5)
    assert "bottom" in read(image.crop(sliver)).position.unsure_edges
    cut_through = nine_rows._replace(bottom=nine_rows.bottom - 4)
    assert "bottom" in read(image.crop(cut_through)).position.unsure_edges


@pytest.mark.parametrize("shape", spoiling.POINTERS)
@pytest.mark.parametrize("is_white", [True, False])
@pytest.mark.parametrize(("cell", "height"), [((6, 6), 16), ((4, 1), 22), ((1, 4), 30)])
def test_the_cell_under_a_pointer_is_in_doubt(shape, is_white, cell, height):
    image, box = window()
    y, x = box.top + (cell[0] + 0.5) * CELL, box.left + (cell[1] + 0.5) * CELL
    reading = read(pointed(image, x, y, shape, height, is_white))
    assert cell in reading.position.unsure
    assert len(reading.position.unsure) <= 3
    assert (reading.lost, reading.position.mines) == (False, None)


@pytest.mark.parametrize(
    ("last", "odd"), [(".*1112...", {(5, 1)}), (".*1112..*", {(5, 1), (5, 8)})]
)
def test_a_few_of_the_mines_are_no_loss(last, odd):
    reading = read(window([*ROWS[:5], last, *ROWS[6:]])[0])
    assert (reading.lost, reading.position.unsure) == (False, odd)


@pytest.mark.parametrize("family", [skins.classic, skins.pale, skins.glass])
def test_a_counter_that_is_partly_hidden_gives_no_other_total(family):
    image, box = window(mines=19, family=family, cell=30)
    middle = box.left + 45 if family is skins.classic else 0.35 * image.width
    spoilt = [pointed(image, middle + x, 0.4 * box.top, "arrow", 24, x > 0) for x in (-8, -3, 3, 9)]
    blanked = image.copy()  # which leaves the clock
    ImageDraw.Draw(blanked).rectangle((0, 0, image.width / 2, 0.7 * box.top), "grey")
    for picture in (*spoilt, blanked, image.crop((0, 0.4 * box.top, *image.size))):
        assert read(picture).position.mines is None


@pytest.mark.parametrize("spoil", spoiling.SPOILERS)
def test_nothing_false_is_read_from_a_spoilt_picture(spoil):
    answered = 0
    for seed in range(8):
        game = games.screenshot(seed, size=(10, 11, 18), cell=CELL)
        image, box = spoil(game.image, game.box, CELL, Random(seed))
        try:
            reading = read(image)
        except InputError:
            continue
        assert not game._replace(box=box).misread(reading), seed
        answered += 1
    assert answered >= 6


@pytest.mark.parametrize("side", SIDES)
def test_a_window_in_the_colour_of_the_frames_inner_line_is_no_frame(side):
    image, box = window()
    rim = [end + out for end, out in zip(box, (-5, -5, 4, 4), strict=True)]
    ImageDraw.Draw(image).rectangle(rim, outline=(shade := (120, 120, 120)), width=4)
    shown, over = view(image, box, side, CELL), Image.new("RGB", image.size, shade)
    over.paste(image.crop(shown), shown[:2])
    assert side in read(over).position.unsure_edges
