"""The furniture round a typed grid: ruled lines, and labels for the rows and columns.

Three or more numbers that count up along an edge cannot be cells: the last would be a corner with
too few covered neighbours.
"""

import re
from string import ascii_lowercase

from mssolve.formats.text import Line, TextError, filled

_ROW_LABEL = re.compile(
    r"(?i)[ \t]*(?:\| *)?(?:r|row ?)?(\d{1,7}|[a-z])(?:( *[:|)\]]|\.(?= ))|[ \t,;]|$)"
)
_RULE = re.compile(r"[-+=|: \t\u2500-\u257f]+")
_NOT_CELLS = re.compile(r"[+=:\u2500-\u257f]|-- ?\| ?--")
_DASHED = re.compile(r"[|\s]*+-[|\s]*+-[-|\s]*+")
_MAX_LABELLED = 100_000  # characters in a line of column labels


def without_labels(lines: list[Line]) -> tuple[list[Line], int | None, bool]:
    """The lines of cells, the number of column labels, and whether there were any labels."""
    at, text = lines[0].at, "\n".join([line.text for line in lines])
    lines = [line for line in lines if not _is_rule(line)] if _NOT_CELLS.search(text) else lines
    lines = _without_dashed_rules(lines) if "-" in text else lines
    if not (rows := filled(lines)):
        raise TextError(at, "there are no cells here")
    rows = _with_labels_on_top(rows)
    tens = len(rows) > 2 and _is_tens(rows[0], rows[1])
    labels = _column_labels(rows[tens]) if len(rows) > 1 else []
    body = rows[tens + 1 :] if labels else rows
    if labels and len(body) > 1 and _column_labels(body[-1]) == labels:
        body = body[:-1]
    body = _without_underlines(body)
    # One or two labels look just like cells, so they need the others to vouch for them.
    vouched = bool(labels) and _marks(body[0]) > len(labels)
    if (cut := _without_row_labels(body, vouched)) and (vouched or len(labels) not in (1, 2)):
        return cut, len(labels) or None, True
    if labels and (labels[0] == "a" or (len(labels) > 3 and len(body) > 1)):
        return body, len(labels), True
    rows = _without_underlines(rows)
    if cut := _without_row_labels(rows, vouched=False):
        return cut, None, True
    if len(rows) < len(filled(lines)):
        return rows, None, False
    return lines, None, False


def _with_labels_on_top(rows: list[Line]) -> list[Line]:
    """Bring up column labels from below the board, or clear the corner before those above it."""
    if len(rows) > 3 and (corner := re.match(r"\s*+\S[\s,;|]++", rows[0].text)):
        heading = rows[0].cut(corner.end())
        labels = _column_labels(heading)
        cut = labels and _without_row_labels(rows[1:], vouched=False)
        if cut and _marks(cut[0]) == len(labels):
            return [heading, *rows[1:]]
    if len(rows) > 2 and not _column_labels(rows[0]) and (labels := _column_labels(rows[-1])):
        cut = _without_row_labels(rows[:-1], vouched=False)
        if len(labels) > 3 or labels[0] == "a" or (cut and _marks(cut[0]) == len(labels)):
            return [rows[-1], *rows[:-1]]
    return rows


def _is_rule(line: Line) -> bool:
    return bool(_RULE.fullmatch(line.text) and _NOT_CELLS.search(line.text))


def _marks(line: Line) -> int:
    return len(line.text) - sum(map(line.text.count, " \t,;|"))


def _without_dashed_rules(lines: list[Line]) -> list[Line]:
    """Drop the lines of dashes, if no other row has one and they cannot well be cells."""
    dashed = {line: None for line in lines if _DASHED.fullmatch(line.text)}
    rest = [line for line in lines if line not in dashed]
    if not dashed or not (rows := filled(rest)):
        return lines
    text, rule, row = "".join([row.text for row in rows]), next(iter(dashed)), rows[-1]
    has_cover = re.search(r"(?i)[.?#_hux]", text)
    is_apart = _marks(rule) != _marks(row) or ("|" in rule.text and " " in row.text.strip())
    is_rule = (has_cover and is_apart) or ("|" in text and "|" not in rule.text)
    is_spaced_alike = len(rule.text) == len(row.text) and " " in rule.text.strip()
    return rest if is_rule and "-" not in text and not is_spaced_alike else lines


def _without_underlines(rows: list[Line]) -> list[Line]:
    """Drop a line of dashes at either end of labelled rows, even if cells are dashes too."""
    ends = [bool(re.fullmatch(r"\s*-{3,}\s*", row.text)) for row in (rows[0], rows[-1])]
    inner = rows[ends[0] : len(rows) - ends[1]]
    if not any(ends) or len(inner) < 3 or not _without_row_labels(inner, vouched=False):
        return rows
    return inner if _marks(rows[0] if ends[0] else rows[-1]) != _marks(inner[0]) else rows


def _counts(labels: list[str], *, wrap: bool = False) -> bool:
    """Whether these run 0 1 2, 1 2 3 or a b c. With `wrap`, 9 may be followed by 0."""
    if labels[0] == "a":
        return labels == list(ascii_lowercase[: len(labels)])
    if not all(label.isascii() and label.isdigit() and len(label) < 8 for label in labels):
        return False
    first = int(labels[0])
    return first < 2 and all(
        int(label) in (place, place % 10 if wrap else place)
        for place, label in enumerate(labels, first)
    )


def _column_labels(line: Line) -> list[str]:
    if len(line.text) > _MAX_LABELLED:
        return []
    labels = re.findall(r"[^\s,;|]+", line.text.lower())
    if len(labels) > 1 and re.search(r"[\\/]|^(?:row|col)", labels[0]):  # a corner such as r\c
        del labels[0]
    if len(labels) == 1:
        labels = list(labels[0])
    return labels if labels and _counts(labels, wrap=True) else []


def _is_tens(line: Line, units: Line) -> bool:
    return bool(re.fullmatch(r"[\d\s]+", line.text)) and len(_column_labels(units)) > 10


def _without_row_labels(rows: list[Line], vouched: bool) -> list[Line] | None:
    labels, cut = [], []
    for row in rows:
        if not (match := _ROW_LABEL.match(row.text)):
            return None
        labels.append(match[1].lower())
        cut.append(row.cut(match.end()))
        # `1 | . .` and `1 ...` set the label apart; `1 . .` and `1|.|.` do not.
        rest = cut[-1].text
        vouched |= len(rows) < 3 and (
            (bool(match[2]) and "|" not in rest and _marks(cut[-1]) > 1)
            or (match[0].endswith(" ") and bool(re.fullmatch(r" *[^\s,;|]{3,}", rest)))
        )
    if not (len(rows) > 2 or vouched or labels[0] == "a") or not filled(cut):
        return None
    if not (_counts(labels, wrap=True) or (len(rows) > 2 and _counts(labels[::-1]))):
        return None
    pairs = list(zip(cut, labels, strict=True))
    if len(rows) > 2 and all(
        row.text.rstrip().lower().endswith((f" {label}", f"|{label}")) for row, label in pairs
    ):
        return [row.cut(0, len(row.text.rstrip()) - len(label)) for row, label in pairs]
    return cut
