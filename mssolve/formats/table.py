"""The one table of formats. The first row that recognises an input reads it."""

from mssolve.formats import pictures, replays, written
from mssolve.formats.format import Format

FORMATS = {
    row.name: row
    for row in (
        pictures.ROW,
        *replays.ROWS,
        *(Format(name, lambda source: True, written.read) for name in written.NAMES),
    )
}
READ_FORMATS = tuple(sorted(FORMATS))
