"""One grid typed as lines, with words round it and perhaps a header."""

import re
from dataclasses import replace
from typing import NamedTuple

from mssolve.formats.excerpt import Count, Excerpt, quote
from mssolve.formats.format import Reading
from mssolve.formats.prose import BLANK, CELL, part_prose, skipped
from mssolve.formats.text.counts import stated_count
from mssolve.formats.text.doubts import DOUBT, with_doubts
from mssolve.formats.text.grids.cuts import Cutter
from mssolve.formats.text.grids.evidence import Offer, choose, furthest, offers
from mssolve.formats.text.grids.furniture import LABELS_SKIPPED
from mssolve.formats.text.grids.guesses import Clues
from mssolve.formats.text.grids.headers import Header, headers, is_header
from mssolve.formats.text.grids.symbols import NAME_SYMBOLS
from mssolve.formats.text.shapes import headers_in
from mssolve.model.errors import InputError, Remedy

_FIGURE = r"[-#]?\d++(?>[-./,: ]\d++)*+"  # a price, a version, an address, a phone number
_SAYS_LAYOUT = r"(?i)\b(?:mask|layout|solution|1 ?(?:=|is|for|means|marks)(?: an?)? ?(?:mine|bomb))"
_SCREENSHOT = Remedy("Take a screenshot of the game, and give that.")


class Typed(NamedTuple):
    reading: Reading
    offer: Offer
    has_gaps: bool  # blank lines between its rows were skipped


def read_grid(lines: Excerpt, cutter: Cutter) -> Typed:
    body, prose = part_prose(lines, cutter.named.spellings)
    cutter = cutter.under(prose, lines.source)
    stated, silent = stated_count([line for line in prose if not re.search(DOUBT, line.text)])
    silent -= sum(line.text == "format: native" for line in prose)
    silent -= sum(any(headers_in(line.text)) and not stated_count([line])[0] for line in prose)
    if not any(map(str.strip, body.texts) if prose else body.texts):
        if prose and re.fullmatch(r"\s*https?://\S*\s*", prose[0].text):
            raise InputError("this address does not hold a board", remedies=[_SCREENSHOT])
        if prose and not stated:
            raise prose[0].error(
                f"{quote(prose[0].text)} is not a row of cells", 0, 0, NAME_SYMBOLS
            )
        last = (prose or [lines])[-1]
        raise last.error("there is no board here", 0, len(last.texts[0]))
    says_layout = any(re.search(_SAYS_LAYOUT, line.text) for line in prose)
    clues = Clues(cutter.options.count, stated, says_layout)
    header, offered = _headed_offers(_unindented(body, prose), cutter, clues)
    offer = choose(offered)
    _check_no_row(prose, offer.sketch.cols)
    _check_no_side(header, offer)
    is_told = cutter.is_told or cutter.options.shape or cutter.options.wrap
    if not (stated or header.numbers or is_told or LABELS_SKIPPED in offer.cut.remarks):
        _check_is_board(offer, body, has_words=bool(prose))
    has_gaps = _has_gaps(header.body.texts) and not _has_gaps(offer.cut.symbols.rows.texts)
    gaps = ("blank lines between rows skipped",) * has_gaps
    reading = offer.reading(*header.remarks, *gaps, *skipped(silent))
    reading = replace(reading, stated=reading.stated or _tentaizu_count(prose, offer))
    return Typed(with_doubts(reading, prose), offer, has_gaps)


def _tentaizu_count(prose: list[Excerpt], offer: Offer) -> Count | None:
    """Its mines are called stars, and by its rules a 7x7 board has ten."""
    if not any("tentaizu" in line.text.lower() for line in prose):
        return None
    stated, _ = stated_count(
        [line.holding([line.text.lower().replace("star", "mine")]) for line in prose]
    )
    return stated or (Count(10) if offer.cut.symbols.size == (7, 7) else None)


def _unindented(body: Excerpt, prose: list[Excerpt]) -> Excerpt:
    """Indentation that the words share cannot be cells."""
    texts = [*(line.text for line in prose), *filter(str.strip, body.texts)] if prose else [""]
    margin = min(len(text) - len(text.lstrip()) for text in texts)
    return body.holding([text[margin:] for text in body.texts]) if margin else body


def _headed_offers(body: Excerpt, cutter: Cutter, clues: Clues) -> tuple[Header, list[Offer]]:
    """Numbers at the top are a header if they fit the rest, and are no good row like the others."""
    found: tuple[Header, list[Offer]] | None = None
    errors = []
    for header in [Header((), body, body)] if cutter.is_spaced_native(body) else headers(body):
        is_settled = found and any(one.fits and not one.must_ask for one in found[1])
        if (found and header.may_be_rows) or (is_settled and not header.is_set_apart):
            continue
        try:
            found = header, offers(cutter.cuts(header.body), cutter, clues, header)
        except InputError as error:
            errors.append(error)
        if found and found[0].numbers:
            break
    if not found:
        raise furthest(errors)
    return found


def _check_is_board(offer: Offer, body: Excerpt, *, has_words: bool) -> None:
    """Refuse a word, a figure or a ruled line that only happens to be made of cells."""
    rows = offer.cut.symbols.rows
    texts = [row.strip() for row in rows.texts[:99]]
    is_headed = body.texts[-1].isspace() and all(map(is_header, rows.texts))
    if is_headed and (texts == ["0"] or offer.faults):
        raise rows.error("there are only blanks below this header", 0, 0, NAME_SYMBOLS)
    if has_words and not "".join(texts).strip("-_* "):
        kind = "a ruled line"
    elif offer.clues.given and (offer.fits or len(texts) > 1):
        return
    else:
        kind = _lone_row(texts[0], offer) if len(texts) == 1 else _column_of_figures(texts, offer)
    if kind:
        raise rows.error(f"{quote(texts[0])} is {kind}, not a board", 0, 0, offer.remedy())


def _lone_row(row: str, offer: Offer) -> str:
    """What `row` more likely is than a board, if anything."""
    if re.fullmatch(_FIGURE, row):
        return "a number"
    if row.isalpha() and not re.fullmatch("B+|[EMX]+", row):
        return "a word"
    is_stray = not offer.sketch.cells.strip(".FSXW") or (offer.faults and row.strip("012.F"))
    return "a few marks" if is_stray and not (offer.clues.given or offer.guess.is_layout) else ""


def _column_of_figures(rows: list[str], offer: Offer) -> str:
    are_alike = len({re.sub(r"\d+", "", row) for row in rows}) == 1
    is_column = are_alike and all(re.fullmatch(_FIGURE, row) for row in rows)
    return "one of a list of numbers" if is_column and offer.faults else ""


def _check_no_side(header: Header, offer: Offer) -> None:
    if len(header.numbers) == 1 and not (offer.clues.count or offer.guess.is_layout):
        side = header.numbers[0]
        cause = f"this {side} is ambiguous: it may be the board's side, or its number of mines"
        raise header.line.error(cause, 0, 0, Remedy("takes it for the total", "mines", side))


def _check_no_row(prose: list[Excerpt], cols: int) -> None:
    """Refuse a row with a remark after it, which would otherwise be skipped as a title."""
    for line in prose if cols > 2 else ():
        row = re.match(rf"(?:[\s,;|]*+{CELL}){{{cols}}}+(?=[\s,;|])", line.text)
        if row and re.search(r"[\d.?]", row[0]) and not stated_count([line])[0]:
            raise line.error("there are words after this row; remove them", 0, row.end())


def _has_gaps(lines: list[str]) -> bool:
    return 0 in bytes([bool(line.strip(BLANK)) for line in lines]).strip(b"\0")
