"""The sensible ways to give a grid's symbols their meanings."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from itertools import product
from typing import NamedTuple

from mssolve.formats.grids.symbols import DOTS, LEETCODE, MARKS, MINUS_ONE, SQUARES, USUAL
from mssolve.formats.sketch import DIGITS, HIDDEN, HIDE, Key
from mssolve.formats.text import Count

_MINES = {*"*💣💥9Mm@", MINUS_ONE}  # of a layout
_MAY_BE_MINES = {*"xX#" + SQUARES}
_SAFE = {*DOTS + SQUARES + " 0#oO"}
_MOST_SYMBOLS = 4  # that are tried for one meaning, each at the cost of a pass over the board
# What a symbol means in the company of others: a lost game of OpenEnv, Tatham or Hyperskill.
_SHOWN_BESIDE = {"*": {MINUS_ONE}, "!": {*"-?*"}, "X": {*"./"}}


class Standing(IntEnum):
    ODD = 0  # two symbols for one thing, or a covered cell that is blank
    PLAIN = 1
    FLOODED = 2  # plain, and everything beside a zero is open, as a game leaves it
    CONFIRMED = 3  # a layout that its numbers, its total or its title vouch for


class Guess(NamedTuple):
    key: Key
    standing: Standing = Standing.PLAIN
    is_layout: bool = False
    must_ask: bool = False  # too rare to be taken unasked, though it casts doubt on the others
    must_flood: bool = False  # its symbol is the zero only if all its neighbours are open
    must_fit: bool = False  # not worth a contradiction's explanation


@dataclass(frozen=True)
class Clues:
    """What is known of a grid, besides its symbols."""

    given: Count | None
    stated: Count | None
    says_layout: bool  # its title or its name does
    is_list: bool = False
    format: str = ""  # the dialect that the user has named

    @property
    def count(self) -> Count | None:
        return self.given or self.stated


def guesses(cells: str, used: set[str], known: Key, clues: Clues) -> Iterator[Guess]:
    """Those that agree with what is `known`, the likeliest first."""
    for guess in _positions(used, known, clues):
        yield _with_mines(guess) if {"M", "E"} & set(known.values()) else guess
    if not known:
        yield from _layouts(cells, used, clues)


def _positions(used: set[str], known: Key, clues: Clues) -> Iterator[Guess]:
    """The usual meanings, but for one symbol that may be the zero and one that may be a flag."""
    free = used - known.keys()
    usual = {symbol: known.get(symbol) or USUAL.get(symbol, "") for symbol in used}
    usual |= {s: "S" for s, company in _SHOWN_BESIDE.items() if s in free and company <= used}
    # A grid with no number in it has no zeros either, and a user names each meaning once.
    is_numbered = bool({*usual.values()} & {*DIGITS}) or (clues.is_list and used == {" "})
    has_zero = not is_numbered or any(known.get(symbol) == "0" for symbol in used - {"0"})
    zeros = " " * bool(clues.format) if has_zero else DOTS + SQUARES + " /" * ("0" not in used)
    if "·" in used:  # beside which a plain square is covered
        zeros = "".join(zero for zero in zeros if zero not in "■□█▓▒░")
    # Whether `?` is a flag matters only to a counter: as a covered cell it proves nothing false.
    is_counted = bool(clues.count and clues.count.is_left) and not used & {*"xXF*!"}
    covered = {symbol for symbol in free if usual[symbol] == "."}
    flags = [group for group in ("xX", "#", "?" * is_counted) if covered & set(group)]
    for zero, flag in product(["", *sorted(free & set(zeros))[:_MOST_SYMBOLS]], ["", *flags]):
        key = {
            s: "0" if s == zero else "F" if s in covered and s in flag else usual[s] for s in used
        }
        covers = {symbol.upper() for symbol in used if key[symbol] == "."}
        if is_blank := key.get(" ") == "" and not covers:
            key[" "] = "."
        # What is usually covered is something else only if another symbol takes its place.
        is_finished = "0" not in used and bool(used & {*"*💣💥"}) and not flag
        if not all(key.values()) or ((flag or zero in USUAL) and not (covers or is_finished)):
            continue
        is_odd = any(key[symbol] == "." for symbol in free) and _is_mixed(covers, used)
        is_codewars = flag == "xX" and ("?" in covers or ("." in covers and is_numbered))
        may_be_layout = not is_numbered and any(key[symbol] in "SX" for symbol in free)
        yield Guess(
            key,
            Standing.ODD if is_odd or is_blank else Standing.PLAIN,
            must_ask=is_odd or may_be_layout or (bool(flag) and not is_codewars),
            must_flood=zero not in DOTS,
        )


def _is_mixed(covers: set[str], used: set[str]) -> bool:
    """Whether covered cells are written in two ways that more likely mean two things."""
    if covers == {"?", "X"}:
        return True
    return len(covers - set(MARKS)) > 1 and ("0" not in used or "-" in covers) and "?" not in used


def _with_mines(guess: Guess) -> Guess:
    """A user's `mine` is a layout's, unless covered cells beside numbers leave room for more."""
    meanings = set(guess.key.values())
    if "E" in meanings:
        changes = {".": "E"}
    elif "M" not in meanings:
        return guess
    elif not meanings & set(DIGITS[1:]):
        changes = {".": "E", "0": "E"}
    elif "." in meanings:
        return guess._replace(key={s: m.replace("M", "S") for s, m in guess.key.items()})
    else:
        changes = HIDE
    key = {symbol: changes.get(meaning, meaning) for symbol, meaning in guess.key.items()}
    return guess._replace(key=key, is_layout=True, must_ask=False)


def _layouts(cells: str, used: set[str], clues: Clues) -> Iterator[Guess]:
    letters = used - set(DIGITS)
    # Its letters must outnumber any zeros, which LeetCode never writes.
    is_leetcode = sum(map(cells.count, letters & {*"BMEbme"})) > cells.count("0")
    is_tiny_loss = clues.is_list and letters == {"X"} and cells.strip("1") == "X"
    if used <= LEETCODE.keys() and (is_leetcode or is_tiny_loss):
        yield Guess({s: LEETCODE[s] for s in used}, Standing.CONFIRMED, is_layout=True)
        if letters != {"B"}:
            return
    if used & set(DIGITS[1:]):
        yield from _solved(used, letters)
    if len(used) <= _MOST_SYMBOLS and not used & set(DIGITS[2:]) and not ("1" in used and letters):
        yield from _masks(cells, used, clues)


def _solved(used: set[str], letters: set[str]) -> Iterator[Guess]:
    """A number in every safe cell, but for one symbol that may be the zero."""
    mines = letters & (_MINES | {"B"})
    zeros = letters - mines
    is_star = "*" in mines  # which is as often a flag, and so gets no benefit of the doubt
    may_be_zero = set() if "0" in used else {" "} if is_star else _SAFE
    if (
        mines
        and (len(mines) == 1 or mines == {*"💣💥"})
        and len(zeros) < 2
        and zeros <= may_be_zero
    ):
        key = {s: HIDE.get(s) or ("M" if s in mines else HIDDEN[0]) for s in used}
        standing = Standing.PLAIN if is_star else Standing.CONFIRMED
        yield Guess(key, standing, is_layout=True, must_flood=bool(zeros), must_fit=True)


def _masks(cells: str, used: set[str], clues: Clues) -> Iterator[Guess]:
    """One symbol for a mine, and the rest safe. Only a total or a title can confirm that."""
    if clues.says_layout and used == {"0"}:
        yield Guess({"0": "E"}, Standing.CONFIRMED, is_layout=True)
    # Of just two symbols, one that means nothing may mean either.
    is_pair = len(used) == 2 and "0" not in used
    strange = {s for s in used - USUAL.keys() - _MINES - {" "} if is_pair and s.isprintable()}
    for mine in sorted(used & (_MINES | _MAY_BE_MINES | {"1"}) or strange):
        safe, mines = used - {mine}, cells.count(mine)
        is_mixed = len(safe) > 1 and safe & {*"0 "}
        if is_mixed or not safe <= _SAFE | strange or not (safe or mine in "*💣"):
            continue
        is_vouched = clues.says_layout or used == {*"* "}
        is_vouched |= bool(clues.count and clues.count.mines == mines)
        # Covered cells beside a margin are no layout, nor are they when they outnumber zeros.
        is_covered = USUAL.get(mine) == "." and (
            " " in safe or ("0" in safe and 2 * mines >= len(cells))
        )
        if is_vouched or not (is_covered or mine == "9"):
            standing = Standing.CONFIRMED if is_vouched else Standing.PLAIN
            key = dict.fromkeys(safe, "E") | {mine: "M"}
            yield Guess(key, standing, is_layout=True, must_ask=not is_vouched)
