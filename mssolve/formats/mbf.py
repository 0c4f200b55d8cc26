"""MBF: bytes for the width and the height, two for the count, then a column and a row per mine."""

import re
import struct

from mssolve.errors import InputError
from mssolve.formats.sketch import Sketch
from mssolve.formats.text import Line
from mssolve.game import Game
from mssolve.words import counted

_HEADER = struct.Struct(">BBH")
_MAX_SIDE = 255
_MAX_HEX = 4 * (_HEADER.size + 2 * _MAX_SIDE**2)


class MbfError(InputError):
    """A fault that has a byte for its place, and no line."""


def is_whole(data: bytes) -> bool:
    """MBF has no signature, but little else has just the length that its own header gives."""
    return is_plausible(data[:6]) and len(data) == _HEADER.size + 2 * _HEADER.unpack_from(data)[2]


def is_plausible(data: bytes) -> bool:
    if not _HEADER.size <= len(data) <= _MAX_HEX:
        return False
    cols, rows, mines = _HEADER.unpack_from(data)
    is_inside = max(data[4::2], default=0) < cols and max(data[5::2], default=0) < rows
    return bool(is_inside and cols * rows >= mines)


def from_hex(lines: list[Line], *, forced: bool) -> bytes | None:
    """The bytes, if these lines are MBF in hexadecimal and not a grid of digits."""
    text = "\n".join([line.text for line in lines[:_MAX_HEX]])
    if len(text) <= 2 * _MAX_HEX and re.fullmatch(r"\s*+(?:0x\w\w[\s,]*+){4,}+", text):
        text = text.replace("0x", "").replace(",", " ") if "0x00" in text else text
    if len(text) > _MAX_HEX or not re.fullmatch(r"\s*+(?:[0-9a-fA-F]{2}\s*+)++", text, re.ASCII):
        return None
    data, words = bytes.fromhex(text), text.split()
    in_pairs = len(words) == len(data) and " " in text and any(word[0] == "0" for word in words)
    # A board of one row has no number above 2.
    in_one_word = len(words) == 1 and is_plausible(data) and re.search("(?i)[3-9a-e]", text)
    return data if forced or in_pairs or in_one_word or (is_whole(data) and data[3]) else None


def read(data: bytes) -> Sketch:
    if len(data) < _HEADER.size:
        raise MbfError(f"this MBF file is cut short: its header takes {_HEADER.size} bytes")
    cols, rows, mines = _HEADER.unpack_from(data)
    if not cols * rows:
        raise MbfError(f"byte 1: this MBF file claims a board of {rows}x{cols}")
    if len(data) != (size := _HEADER.size + 2 * mines):
        fault = "is cut short" if len(data) < size else "is too long"
        raise MbfError(
            f"byte {min(size, len(data)) + 1}: this MBF file {fault}: "
            f"with {counted(mines, 'mine')} it takes {size} bytes, not {len(data)}"
        )
    cells = bytearray(b"E" * (rows * cols))
    for at in range(_HEADER.size, size, 2):
        col, row = data[at : at + 2]
        is_inside = row < rows and col < cols
        if not is_inside or cells[row * cols + col] == ord("M"):
            fault = "twice" if is_inside else f"off its {rows}x{cols} board"
            raise MbfError(f"byte {at + 1}: this MBF file lists the mine ({row}, {col}) {fault}")
        cells[row * cols + col] = ord("M")
    return Sketch("mbf", cols, cells.decode(), is_layout=True)


def write(game: Game) -> bytes:
    layout = game.layout
    if max(layout.rows, layout.cols) > _MAX_SIDE:
        raise InputError(f"MBF holds at most {_MAX_SIDE} rows and {_MAX_SIDE} columns")
    mines = b"".join(bytes([col, row]) for row, col in layout.mine_cells())
    return _HEADER.pack(layout.cols, layout.rows, layout.mines) + mines
