"""Simon Tatham's Mines: its game IDs and its save files."""

import re

from mssolve.formats.excerpt import Excerpt, quote
from mssolve.formats.format import Format, Options, Reading, Source
from mssolve.formats.prose import untitled
from mssolve.formats.replays import reading_of
from mssolve.formats.replays.played import Played
from mssolve.formats.text.links import layout_of, link, unpack
from mssolve.model import COVERED, Game, Move, Recording
from mssolve.model.recording import Kind

_COMMA = "(?:,|%2[Cc])"
_PARAMS = r"(?P<cols>\d++)(?:x(?P<rows>\d++))?(?:n\d++%?)?a?(?:X\d++Y\d++)?(?P<grid>t\d\w*+)?"
_DESC = rf"(?:(?P<x>\d++){_COMMA}(?P<y>\d++){_COMMA})?(?:u|(?P<masked>m))?(?P<code>\w++)"
_ID = (
    r"(?<![^\s#`\"'(<])(?!\d++#|\d++:\d++(?i:[ap]m)?\b(?![,%]\d))"  # cells, a time or a ratio
    rf"{_PARAMS}(?:(?P<seed>#|%23)|:|%3[Aa]){_DESC}(?![:.]\S)"
)
_KINDS: dict[str, Kind] = {"O": "open", "F": "flag", "C": "chord"}


def _read_id(options: Options, match: re.Match[str]) -> Reading:
    return _begun(options, match, match)


def _begun(options: Options, params: re.Match[str], desc: re.Match[str]) -> Reading:
    """The game after its first click, if it has one."""
    size, code = Excerpt.of(params, "cols"), Excerpt.of(desc, "code")
    if grid := params["grid"]:
        cause = (
            f"{quote(grid)} is one of the other grids of Tatham's Mines: only squares can be read"
        )
        raise Excerpt.of(params, "grid").error(cause)
    rows, cols = options.claimed_size(size, params["rows"] or params["cols"], params["cols"])
    if params.groupdict().get("seed") or code.text.startswith("r"):
        raise size.error("this holds a random seed, not mines: take it after the first click")
    mines = unpack(code, 4, rows, cols)
    game = layout_of(_unmask(mines, rows * cols) if desc["masked"] else mines, rows, cols).game()
    if not desc["x"]:
        return Reading.of(game)
    click = Excerpt.of(desc, "x")
    row, col = (click.number(desc[axis], "the click") for axis in "yx")
    if row >= rows or col >= cols:
        raise click.error("the first click is off the board")
    if game.layout.is_mine((row, col)):
        raise code.error("the first click is on a mine, so this game is damaged")
    game.open((row, col))
    return Reading.of(game, start=(row, col))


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


def _write_id(game: Game) -> str:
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


def _is_save(source: Source) -> bool:
    return any(line.startswith("SAVEFILE:") for line in untitled(source.head, "SAVEFILE:.*")[:1])


def _read_save(source: Source, options: Options) -> Reading:
    text = source.text

    def value(key: str, pattern: str) -> re.Match[str]:
        if found := re.search(rf"(?m)^ *+{key} *+:\d++:{pattern}", text):
            return found
        raise Excerpt(text, []).error(f"this is no save file of Tatham's Mines: its {key} is amiss")

    value("GAME", "Mines")
    begun = _begun(options, value("C?PARAMS", _PARAMS), value("DESC", _DESC))
    assert begun.game
    opening = [Move("open", begun.start)] if begun.start else []
    moves = list(opening)
    states = re.finditer(r"(?m)^ *+(MOVE|RESTART|SOLVE) *+:\d++:(\S*+)", text)
    for _ in range(1, int(value("STATEPOS", r"(\d{1,7})")[1])):  # the later ones were undone
        if not (state := next(states, None)):
            raise Excerpt(text, [], at=len(text)).error("this save file is cut short")
        if state[1] == "RESTART":
            moves = list(opening)
        else:
            moves += _moves(Excerpt.of(state, 2), begun.game)
    # The first click is both in the description and among the moves.
    del moves[: bool(opening) and moves[1:2] == opening]
    recording = Recording(begun.game.layout, tuple(moves), rule="modern")
    return reading_of(Played.of(recording), options.move)


def _moves(line: Excerpt, game: Game) -> list[Move]:
    moves = []
    for word in filter(None, line.text.split(";")):
        if not (move := re.fullmatch(r"([OFC])(\d{1,7}),(\d{1,7})", word, re.ASCII)):
            why = "the game was solved by the program" if word == "S" else "it is not a move"
            raise line.error(f"cannot play {quote(word)}: {why}")
        row, col = int(move[3]), int(move[2])
        if row >= game.layout.rows or col >= game.layout.cols:
            raise line.error(f"the move {quote(word)} is off the board")
        moves.append(Move(_KINDS[move[1]], (row, col)))
    return moves


ROWS = (
    Format("tatham-save", _is_save, _read_save, takes=("move",)),
    link("tatham", _ID, _read_id)._replace(write=_write_id, needs_layout=True),
)
