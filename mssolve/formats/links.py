"""Boards packed into one word: JSMinesweeper's and PTTACG's links, and Tatham's game IDs."""

import re
from collections.abc import Callable
from functools import lru_cache
from string import ascii_letters, digits

from mssolve.board import COVERED
from mssolve.formats.sketch import DIGITS, Sketch
from mssolve.formats.text import Count, Line, TextError, board_size, is_prose, number, quote
from mssolve.game import Game
from mssolve.words import counted

_MOST_LINES = 20  # of words round a link
_LONGEST_RUN = 30  # digits; in any base, that is already past the largest board
_BASE_62 = ascii_letters + digits
# In a share link, each kind of cell has digits of its own in which to spell the length of a run.
_RUN_DIGITS = {
    "abcdefghij": "0",
    "klmnopq": "1",
    "rstuv": "2",
    "wxyzA": "3",
    "BCDE": "4",
    "FGH": "5",
    "IJK": "6",
    "L": "7",
    "M": "8",
    "NOPQ": "F",
    "RSTUVWXYZ0": ".",
    "12345678": "F",
    "9": "f",  # a flag that does not lower the numbers beside it
}
_PTTACG_PRESETS = {"1": (9, 9), "2": (16, 16), "3": (16, 30)}
_COMMA = "(?:,|%2[Cc])"


def _check_digits(word: Line, alphabet: str) -> None:
    if stray := re.search(f"[^{alphabet}]", word.text):
        raise TextError(word.at + stray.start(), f"{quote(stray[0])} does not belong in this code")


def _group(line: Line, match: re.Match[str], name: str) -> Line:
    return line.cut(*match.span(name))


def _unpack(word: Line, bits: int, rows: int, cols: int) -> int:
    """The mines as the bits of a number, from digits of `bits` bits that are padded at the end."""
    length = -(-rows * cols // bits)
    if len(word.text) != length:
        message = f"a {rows}x{cols} board takes {length:,} digits here, not {len(word.text):,}"
        raise TextError(word.at + min(length, len(word.text)), message)
    _check_digits(word, digits + ascii_letters[: 2**bits - 10] + ascii_letters[26 : 2**bits + 16])
    return int(word.text, 2**bits) >> (length * bits - rows * cols)


def _layout(format: str, mines: int, rows: int, cols: int) -> Sketch:
    cells = f"{mines:0{rows * cols}b}".replace("0", "E").replace("1", "M")
    return Sketch(format, cols, cells, is_layout=True)


def _read_share_link(line: Line, match: re.Match[str]) -> Sketch:
    code = _group(line, match, "code")
    _check_digits(code, _BASE_62)
    if len(code.text) < 8:
        raise TextError(code.at + len(code.text), "this link is cut short")
    cols, rows, mines = (_spelt(code.text[a:b], _BASE_62) for a, b in ((0, 2), (2, 4), (4, 8)))
    board_size(str(rows), str(cols), code.at)
    runs = re.compile("|".join(f"[{own}]+" for own in _RUN_DIGITS)).finditer(code.text, 8)
    cells = bytearray()
    for run in runs:
        symbol, length = _run(run[0])
        if not 0 < length <= rows * cols - len(cells):
            raise TextError(code.at + run.start(), f"this run does not fit a {rows}x{cols} board")
        cells += symbol * length
    if len(cells) < rows * cols:
        message = f"this link is cut short: it holds {len(cells):,} of {rows * cols:,} cells"
        raise TextError(code.at + len(code.text), message)
    lowered = Sketch("jsminesweeper", cols, cells.decode(), stated=Count(mines))
    restored = lowered.raised_by("F")
    if set(restored) - set(DIGITS + ".Ff"):
        raise TextError(code.at, "this link holds a number above 8")
    return lowered._replace(cells=restored.replace("f", "F"))


@lru_cache(maxsize=1024)
def _run(word: str) -> tuple[bytes, int]:
    own = next(own for own in _RUN_DIGITS if word[0] in own)
    length = len(word) if len(own) == 1 else _spelt(word.lstrip(own[0])[:_LONGEST_RUN], own)
    return _RUN_DIGITS[own].encode(), length


def _spelt(word: str, alphabet: str) -> int:
    return sum(alphabet.index(d) * len(alphabet) ** place for place, d in enumerate(word[::-1]))


def _read_pttacg(line: Line, match: re.Match[str]) -> Sketch:
    size, code = _group(line, match, "size"), re.search(r"(?<![^\s?&;`])m=(?P<m>\w*)", line.text)
    if not code:
        raise TextError(line.at + len(line.text), "this link has a size (b=) but no mines (m=)")
    half = len(size.text) // 2
    rows, cols = _PTTACG_PRESETS.get(size.text) or board_size(
        size.text[half:], size.text[:half], size.at
    )
    return _layout("pttacg", _unpack(_group(line, code, "m"), 5, rows, cols), rows, cols)


def _read_tatham(line: Line, match: re.Match[str]) -> Sketch:
    at = line.at + match.start("cols")
    rows, cols = board_size(match["rows"] or match["cols"], match["cols"], at)
    if match["seed"] or match["code"].startswith("r"):
        message = "this ID holds a random seed, not mines: copy the game ID after the first click"
        raise TextError(at, message)
    code = _group(line, match, "code")
    mines = _unpack(code, 4, rows, cols)
    sketch = _layout(
        "tatham", _unmask(mines, rows * cols) if match["masked"] else mines, rows, cols
    )
    if not match["x"]:
        return sketch
    row, col = (number(match[axis], line.at + match.start(axis), "the click") for axis in "yx")
    if row >= rows or col >= cols:
        raise TextError(line.at + match.start("x"), "the first click is off the board")
    if sketch.cells[row * cols + col] == "M":
        raise TextError(code.at, "the first click is on a mine, so this ID is damaged")
    return sketch._replace(start=(row, col))


def _unmask(masked: int, bits: int) -> int:
    """Undo the two rounds of SHA-1 with which Mines hides a layout from a passing glance."""
    from hashlib import sha1

    def mixed(half: int, size: int, other: int, other_size: int) -> int:
        seeded, stream = sha1(other.to_bytes(other_size), usedforsecurity=False), bytearray()
        while len(stream) < size:
            block = seeded.copy()
            block.update(b"%d" % (len(stream) // block.digest_size))
            stream += block.digest()
        return half ^ int.from_bytes(stream[:size])

    padding = -bits % 8
    size = (bits + padding) // 8
    head_size, tail_size = size // 2, size - size // 2
    data = (masked << padding).to_bytes(size)
    head, tail = int.from_bytes(data[:head_size]), int.from_bytes(data[head_size:])
    tail = mixed(tail, tail_size, head, head_size) >> padding << padding
    head = mixed(head, head_size, tail, tail_size)
    return (head << 8 * tail_size | tail) >> padding


def write_tatham(game: Game) -> str:
    layout = game.layout
    bits = layout.cells.translate(bytes.maketrans(b"\0\1", b"01")) + b"0" * (-len(layout.cells) % 4)
    return f"{layout.cols}x{layout.rows}:{_first_click(game)}u{int(bits, 2):0{len(bits) // 4}x}"


def _first_click(game: Game) -> str:
    """The first opened zero, or else number, unless that click would open more than is open."""
    seen, replay = game.position, Game(game.layout)
    start = next((cell for value in range(COVERED) for cell in seen.find(value)), None)
    if start is None or any(seen[cell] >= COVERED for cell in replay.open(start)):
        return ""
    return f"{start[1]},{start[0]},"


_KINDS: dict[str, tuple[str, Callable[[Line, re.Match[str]], Sketch]]] = {
    "jsminesweeper": (r"(?<![^\s?&;`])analysis=(?P<code>[^\s&#)>\]`\"'.,]*)", _read_share_link),
    "pttacg": (r"(?<![^\s?&;`])b=(?P<size>\w*)", _read_pttacg),
    "tatham": (
        r"(?<![^\s#`\"'(<])(?!\d++#|\d\d?:\d\d(?i:[ap]m)?\b(?!,\d))"  # a row of cells, or a time
        r"(?P<cols>\d++)(?:x(?P<rows>\d++))?(?:n\d++%?)?a?(?:X\d++Y\d++)?"
        rf"(?:(?P<seed>#|%23)|:|%3[Aa])(?:(?P<x>\d++){_COMMA}(?P<y>\d++){_COMMA})?"
        r"(?:u|(?P<masked>m))?(?P<code>\w++)(?![:.]\S)",
        _read_tatham,
    ),
}
FORMATS = tuple(_KINDS)


def read(lines: list[Line], format: str | None) -> Sketch | None:
    """The board in a link or an ID, if the text holds one and otherwise only words."""
    if len(lines) > _MOST_LINES:
        return None
    for line in lines:
        has_sign = any(sign in line.text for sign in "=:#%")
        if has_sign and all(is_prose(other) for other in lines if other is not line):
            for name, (pattern, reader) in _KINDS.items():
                if format in (None, name) and (match := re.search(pattern, line.text)):
                    sketch, others = reader(line, match), counted(len(lines) - 1, "other line")
                    return sketch.remark(f"{others} skipped") if len(lines) > 1 else sketch
    return None
