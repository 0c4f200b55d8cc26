"""The file behind `--output`: JSON Lines, a header and then a line for each game as it ends."""

import json
import os
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from mssolve.bench.play import Match, Record, Result
from mssolve.errors import InputError
from mssolve.rules import RULES, Size

FORMAT = "mssolve-bench"
VERSION = 1

_LONGEST_LINE = 4096
_MALFORMED = (ValueError, KeyError, TypeError, RecursionError)


class ResultsFile:
    """Lines are only ever added, so a crash can do no more than cut the last one short."""

    def __init__(self, path: Path, match: Match | None = None) -> None:
        """Open `path` to read it or, given the `match` that it must belong to, to add to it."""
        self.path = path
        if path.exists() and not stat.S_ISREG(path.stat().st_mode):
            raise InputError(f"{path} is not a regular file, so a run could not resume from it")
        self._file = path.open("a+b" if match else "rb")
        self._intact = 0  # the bytes up to the end of the last whole line
        self._is_mended = False
        try:
            self.match = self._claim(match) if match else self._read_header()
        except BaseException:
            self._file.close()
            raise

    def records(self) -> Iterator[Record]:
        """The saved games. Read them all before the first `append`."""
        self._file.seek(0)
        self._intact = len(self._file.readline())
        for line_number, line in enumerate(self._file, start=2):
            if line.strip():
                try:
                    record = _decode(json.loads(line), len(self.match.players))
                except _MALFORMED:
                    if not line.endswith(b"\n"):
                        return
                    raise InputError(
                        f"{self.path}, line {line_number} is not a game's result; "
                        "delete that line, and its game will be played again"
                    ) from None
                yield record
            self._intact += len(line)

    def append(self, records: list[Record]) -> None:
        if not self._is_mended:
            self._mend_end()
        self._file.write("".join(map(_encode, records)).encode())
        self._file.flush()

    def close(self) -> None:
        with self._file:
            if self._is_mended:
                os.fsync(self._file.fileno())

    def _claim(self, match: Match) -> Match:
        import fcntl  # POSIX only, and `mssolve --help` imports this module anywhere

        try:
            fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError(f"another run is writing to {self.path}") from None
        if self._file.seek(0, os.SEEK_END) and (saved := self._read_header()) != match:
            theirs, ours = _header(saved), _header(match)
            differences = [f"{k} {v}, not {ours[k]}" for k, v in theirs.items() if v != ours[k]]
            raise InputError(
                f"{self.path} holds another run ({'; '.join(differences)}): "
                "repeat its options, or choose another file"
            )
        return match

    def _read_header(self) -> Match:
        self._file.seek(0)
        try:
            header = json.loads(self._file.readline(_LONGEST_LINE))
            version = header["version"] if header["format"] == FORMAT else None
            if version == VERSION and header["rule"] in RULES:
                size = Size(*(_whole(header[key]) for key in Size._fields))
                first, *others = map(str, header["players"])
                return Match(size, header["rule"], int(header["seed"]), (first, *others))
        except _MALFORMED:
            version = None
        if version in (None, VERSION):
            raise InputError(f"{self.path} is not a results file of bench; it is left as it is")
        raise InputError(
            f"{self.path} has format version {version!r}, and this mssolve reads version {VERSION}"
        )

    def _mend_end(self) -> None:
        self._file.truncate(self._intact)
        self._file.seek(max(self._intact - 1, 0))
        if not self._intact:
            self._file.write(json.dumps(_header(self.match)).encode() + b"\n")
        elif self._file.read(1) != b"\n":
            self._file.write(b"\n")
        self._is_mended = True


def _header(match: Match) -> dict[str, object]:
    run = {"rule": match.rule, "seed": match.seed, "players": list(match.players)}
    return {"format": FORMAT, "version": VERSION, **match.size._asdict(), **run}


def _encode(record: Record) -> str:
    results = [{**result._asdict(), "moves": f"{result.moves:016x}"} for result in record.results]
    return json.dumps({"game": record.game, "results": results}, separators=(",", ":")) + "\n"


def _decode(line: Any, players: int) -> Record:
    results = tuple(map(_decode_result, line["results"]))
    if len(results) != players:
        raise ValueError
    return Record(_whole(line["game"]), results)


def _decode_result(saved: Any) -> Result:
    row, col = map(_whole, saved["start"])
    if not isinstance(saved["won"], bool):
        raise TypeError
    guesses, cpu_us = _whole(saved["guesses"]), _whole(saved["cpu_us"])
    return Result(saved["won"], (row, col), guesses, cpu_us, int(saved["moves"], 16))


def _whole(value: object) -> int:
    if type(value) is not int or value < 0:
        raise ValueError
    return value
