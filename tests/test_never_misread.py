"""However a board is written, it is read back exactly or refused: never read as another board."""

import itertools
import json
import random

import pytest
from oracle import around

from mssolve import Game, InputError, Layout, parse, write
from mssolve.formats import FORMATS, WRITE_FORMATS, losses, read

SIZES = [(1, 1), (1, 7), (6, 1), (2, 4), (3, 3), (4, 5), (5, 5), (7, 4), (9, 9), (6, 12)]
STYLES = ["", " ", "  ", "\t", ",", "; ", "|", "json", "strings", "lists", "box", "labels"]
HEADERS = ["", "mines: {n}", "It has {n} mines:", "{r} {c} {n}", "{r} {c}\n{n}", "{c}x{r}/{n}"]


def drawn(rng):
    """A game at any stage, on a board that may have no mines."""
    rows, cols = rng.choice(SIZES)
    cells = list(itertools.product(range(rows), range(cols)))
    mines = rng.sample(cells, round(len(cells) * rng.choice([0, 0.1, 0.2, 0.3])))
    game = Game(Layout.from_mines(rows, cols, mines))
    for mine in mines[: rng.choice([0, 1, 3])]:
        game.flag(mine)
    safe = [cell for cell in cells if cell not in mines]
    game.open(*rng.sample(safe, min(len(safe), rng.choice([0, 1, 2, 5]))))
    return game


def written(rows, total, rng, styles=STYLES):
    """Rows of symbols in a style and under a header drawn at random, and the total if it has it."""
    style, header = rng.choice(styles), rng.choice(HEADERS)
    if style in ("json", "strings", "lists"):
        header = header if "mines" in header else ""
        items = ["".join(row) for row in rows] if style == "strings" else rows
        is_parted = style == "lists" and len(rows) > 1
        lines = map(str, rows) if is_parted else [json.dumps(items, ensure_ascii=False)]
    elif style == "box":
        rule = "+---" * len(rows[0]) + "+"
        lines = [rule, *(f"| {' | '.join(row)} |\n{rule}" for row in rows)]
    elif style == "labels" and len(rows) > 2:
        lines = [f"{place}: {' '.join(row)}" for place, row in enumerate(rows)]
    else:
        lines = map((" " if style == "labels" else style).join, rows)
    if min(len(rows), len(rows[0])) < 3 and header[:1] == "{":  # as good a row as a header
        header = ""
    top = [header.format(r=len(rows), c=len(rows[0]), n=total)] * bool(header)
    return "\n".join([*top, *lines]), total if header else None


def readings(text):
    """What is read unasked, or else what each option of the refusal gives."""
    try:
        return [read(text)], False
    except InputError as error:
        options = [remedy for remedy in error.remedies if remedy.value is not None]
        return [read(text, **{option.setting: option.value}) for option in options], True


def seen(reading):
    return reading.position.lines(), reading.game and reading.game.layout


@pytest.mark.parametrize("format", WRITE_FORMATS)
def test_every_format(format):
    for seed in range(120):
        game = drawn(random.Random(seed))
        for board in [game] if FORMATS[format].needs_layout else [game, game.position]:
            found, is_refused = readings(write(board, format))
            copy = read(write(board, format), format=format)
            assert seen(copy) in map(seen, found), seed
            assert not is_refused or format == "java"
            assert copy.position.mines == game.layout.mines
            assert not copy.game or copy.game.layout == game.layout
            assert copy.position == game.position or losses(board, format)


@pytest.mark.parametrize("start", range(0, 1500, 500))
def test_positions_in_known_symbols(start):
    refused = 0
    for seed in range(start, start + 500):
        rng = random.Random(seed)
        position = drawn(rng).position
        lines = position.lines()
        covered = rng.choice(".?#-_HUx·■⬜")
        zero = rng.choice([zero for zero in "000.-/ ⬛" if zero != covered])
        flag = rng.choice("F*!🚩")
        # Only a covered cell beside a number shows which symbol is which.
        if not set("".join(lines)) > {"."} | ({"0", "F"} & set("".join(lines))):
            covered, zero, flag = ".0F"
        rows = [list(line.translate(str.maketrans(".0F", covered + zero + flag))) for line in lines]
        styles = [style for style in STYLES if zero != " " or style not in ("labels", "|", "; ")]
        text, total = written(rows, position.mines, rng, styles)
        found, is_refused = readings(text)
        refused += is_refused
        assert (lines, None) in map(seen, found), (seed, text)
        assert total is None or {one.position.mines for one in found} == {total}, (seed, text)
    assert refused < 40


def test_layouts_in_two_symbols_are_never_positions():
    for seed in range(600):
        rng = random.Random(seed)
        layout = drawn(rng).layout
        mine, safe = rng.choice(["*.", "x-", "#.", "10", "X_", "x.", "💣⬜", "@-", "#0", "■·"])
        rows = [
            [mine if layout.is_mine((r, c)) else safe for c in range(layout.cols)]
            for r in range(layout.rows)
        ]
        text, total = written(rows, layout.mines, rng)
        found, is_refused = readings(text)
        if layout.mines:
            assert is_refused == (total is None), (seed, text)
            assert found[0].game.layout == layout, (seed, text)
        else:
            assert not found[0].position.cells.strip(b"\0\x09"), (seed, text)


def test_solved_grids():
    for seed in range(300):
        rng = random.Random(seed)
        layout = drawn(rng).layout
        mines, mine = set(layout.mine_cells()), rng.choice("9m💣*@")
        size = layout.rows, layout.cols
        rows = [
            [
                mine if (r, c) in mines else str(len(mines.intersection(around((r, c), *size))))
                for c in range(layout.cols)
            ]
            for r in range(layout.rows)
        ]
        found, _ = readings(written(rows, layout.mines, rng)[0])
        is_number = mine == "9" and layout.rows == 1
        assert (
            not mines or is_number or layout in [one.game and one.game.layout for one in found]
        ), seed


def test_named_symbols_are_read_exactly():
    for seed in range(600):
        rng = random.Random(seed)
        game = drawn(rng)
        pool = [*".?#-_xXFmMEB*!@oOzqc+=/~^9é⬜🌲", " "]
        styles = STYLES
        if rng.random() < 0.3:
            pool, styles = [*pool[:-1], "-1", "-2", "10", "unk", "<>"] * 1, [" ", "\t", ",", "json"]
        covered, zero, flag, mine = rng.sample(pool, 4)
        if " " in (covered, zero, flag, mine):
            styles = ["box", "json", "strings", ","]
        meanings = {".": covered, "0": zero, "F": flag}
        rows = [[meanings.get(cell, cell) for cell in line] for line in game.position.lines()]
        symbols = f"covered={covered},zero={zero},flag={flag}"
        if is_layout := covered in itertools.chain(*rows) and rng.random() < 0.3:
            symbols = f"safe={covered},zero={zero},flag={flag},mine={mine}"
            for row, col in game.layout.mine_cells():
                rows[row][col] = flag if rows[row][col] == flag else mine
        text, _ = written(rows, game.layout.mines, rng, styles)
        if not any(map(str.strip, itertools.chain(*rows))) or (is_layout and game.over):
            continue
        reading = read(text, symbols=symbols)
        assert seen(reading) == (game.position.lines(), game.layout if is_layout else None), (
            seed,
            text,
            symbols,
        )


def test_a_grid_without_numbers_proves_nothing_unasked():
    for one, other in itertools.permutations(".?#-_HUx*/·■⬜ ", 2):
        text = "\n".join(row.translate(str.maketrans("ab", one + other)) for row in ["aba", "aab"])
        _, is_refused = readings(text)
        assert is_refused or min(parse(text).cells) > 8, text
