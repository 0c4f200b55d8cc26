"""The number of mines, in a header such as `mines: 3` or a title such as `3 mines left`."""

import re
from collections.abc import Iterable

from mssolve.formats.text import Count, Line, TextError, number
from mssolve.words import counted

_MINES = r"(?:mines?|bombs?)"
_UNFOUND = r"(?:remaining|unflagged|unmarked|more)[ _]"
_LEFT = r"[ _-]?(?:are |is |still )?(?:left|remain(?:s|ing)?|unflagged|unmarked|to (?:go|find))"
_FOUND = r"(?:flagged|marked|found)"
_PLACE = r"(?:in (?!all|total)|at|near|next|beside|a?round|between|among|adjacent|touch)"
_NUMBER = r"\d{1,3}(?:[, ']\d{3}\b){1,9}|\d{1,30}"
_COUNT = (
    # `mines: 2`, or a line that is only `mines 2`
    rf"(?im)(?:^(?P<alone>[\W_]{{0,9}}(?:total )?)|\b(?:(?:n|num|total)_?)?)"
    rf"(?:(?P<before>{_UNFOUND})|(?P<found>{_FOUND} ))?"
    rf"(?:{_MINES}|total|flags(?={_LEFT}))(?P<left>{_LEFT}| \(left\))?"
    r"(?:[ _]?count| \(total\))?"
    r"""(?:["'* \t]{0,9}[:=]["'* \t,;]{0,9}|(?(alone)["' \t,;]{1,9}(?=-?\d)|(?!)))"""
    rf"""(?P<value>(?:{_NUMBER})(?![\w./]| of \d)|\d+ of \d+|[^]\s,;"'*)}}|]{{0,30}})"""
    rf"(?: \(?(?P<later>{_LEFT})\b(?! ?[:=])|(?P<cells> (?:cells|squares|tiles)\b(?! ?[:=])))?"
    # `2 mines` or `1 of 2 mines left`, but not `1 mine flagged` or `1 mine in the corner`
    rf"|\b(?<![./-])(?:(?P<share>\d{{1,9}})(?: of |/))?(?P<number>{_NUMBER.replace(' ', '')}) "
    rf"(?P<unfound>{_UNFOUND})?{_MINES}\b(?(share)|(?! (?:{_FOUND}|{_PLACE})))"
    rf"(?P<after>{_LEFT})?(?! ?[:=])"
    # Codewars
    r"|^\s*+n ?= ?(?P<n>\d++)\s*+$"
)


def stated_count(prose: Iterable[Line]) -> Count | None:
    counts: dict[bool, int] = {}
    for line in prose:
        lowered = line.text.lower()
        may_count = any(word in lowered for word in ("mine", "bomb", "total", "flags", "="))
        for match in re.finditer(_COUNT, line.text) if may_count else ():
            for group, is_left in _figures(match).items():
                value, at = (
                    re.sub(r"(?<=\d)[, '](?=\d)|\.$", "", match[group]),
                    line.at + match.start(group),
                )
                sign = -1 if is_left and value.startswith("-") else 1  # more flags than mines
                mines = sign * number(value[sign < 0 :], at, "the number of mines")
                if counts.setdefault(is_left, mines) != mines:
                    raise TextError(at, "the number of mines is given twice; keep one")
    if False in counts:
        return Count(counts[False], counter=counts.get(True))
    return Count(counts[True], is_left=True) if counts else None


def skipped(prose: Iterable[Line]) -> list[str]:
    """A remark on the lines that give no count, if there are any."""
    lines = sum(not stated_count([line]) for line in prose)
    return [f"{counted(lines, 'line')} of words skipped"] if lines else []


def _figures(match: re.Match[str]) -> dict[str, bool]:
    """The groups that hold a count, and for each whether it is the counter."""
    if match["found"] or match["cells"] or match["value"] in ("null", "?", "unknown"):
        return {}
    if match["share"]:
        return {"number": False, "share": True} if match["after"] else {"number": False}
    group = next(name for name in ("number", "value", "n") if match[name] is not None)
    return {group: any(match.group("before", "left", "later", "unfound", "after"))}
