"""How much one question may ask."""

from mssolve.formats.format import Options

MAX_API_BYTES = 1_000_000
MAX_PAGE_BYTES = 40_000_000  # a 4K screenshot that is not compressed
MAX_API_CELLS = 250_000
MAX_PAGE_CELLS = 10_000
MAX_LEVEL_BYTES = 300_000  # packed: a browser's storage is small
MAX_SECONDS = 10.0
MAX_REVIEW_SECONDS = 120.0  # its moves are shown as they come
GRACE_SECONDS = 0.5  # to choose a click, after an estimate has used up the time
MAX_WORKERS = 8

check_page_size = Options(max_cells=MAX_PAGE_CELLS).check_size
