"""The one table of formats. The first row that recognises an input reads it."""

from mssolve.formats import levels, mbf, replays
from mssolve.formats.pictures import files as pictures
from mssolve.formats.text import discord, grids, kata, links, metasweeper, mine, tatham
from mssolve.formats.text import pencil as puzzles

FORMATS = {
    row.name: row
    for row in (
        pictures.ROW,
        *replays.BINARY_ROWS,
        *levels.ROWS,
        replays.TEXT_ROW,
        grids.NATIVE,
        mbf.ROW,
        metasweeper.ROW,
        *links.ROWS,
        *puzzles.ROWS,
        *tatham.ROWS,
        *mine.ROWS,
        *kata.ROWS,
        *discord.ROWS,
        *grids.ROWS,
    )
}
READ_FORMATS = tuple(sorted(FORMATS))
WRITE_FORMATS = tuple(
    sorted(
        (name for name in READ_FORMATS if FORMATS[name].write), key=lambda name: name != "native"
    )
)
POSITION_FORMATS = tuple(name for name in WRITE_FORMATS if not FORMATS[name].needs_layout)
