"""The ways to cut lines into cells. A blank may be a separator, a margin or a cell."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import takewhile
from typing import NamedTuple

from mssolve.board import SYMBOLS
from mssolve.errors import InputError, Remedy
from mssolve.formats.format import Options
from mssolve.formats.grids.labels import without_labels, without_rules
from mssolve.formats.grids.symbols import CODES, EMOJI_NAME, NAME_SYMBOLS, Named, picture
from mssolve.formats.prose import QUOTED
from mssolve.formats.sketch import DIGITS, Symbols
from mssolve.formats.text import Excerpt, quote
from mssolve.words import counted

_SAMPLE = 99  # rows that show how all are separated
_NAME_OTHERS = Remedy("says what a blank, or a symbol of several characters, means", "symbols")
_NUMBERS = CODES | {digit: digit for digit in DIGITS + "9"}
_TOKENS = {number + point: _NUMBERS[number] for number in _NUMBERS for point in ("", ".", ".0")}
_TOKENS |= {"": " ", "null": " ", "None": " ", "true": "1", "True": "1", "false": "0", "False": "0"}
ROW_LIST = r"\s*+\[(?P<row>[^][]++)\][\s,]*+"  # as a loop of `print(row)` leaves it
_WRAPPINGS = (
    r"""\s*+(["'])(?P<row>[^"']{2,}+)\1[\s,]*+""",  # a string in a program
    QUOTED + r" ?(?P<row>.++)",
    r"\s*+[-#*] (?P<row>(?!\*++\s*+$)[^\s,;|]{2,}+)\s*+",  # a bullet, set apart as no cell is
)


class Cut(NamedTuple):
    symbols: Symbols
    remarks: tuple[str, ...] = ()
    must_ask: bool = False  # it has blank cells that may as well be furniture
    has_every_blank: bool = False
    is_table: bool = False  # separators show where its blank cells are
    is_list: bool = False

    @property
    def rows(self) -> int:
        return len(self.symbols.rows.texts)


@dataclass(frozen=True)
class Cutter:
    options: Options

    @cached_property
    def named(self) -> Named:
        return Named.parse(self.options.symbols)

    @property
    def keeps_blanks(self) -> bool:
        return " " in self.named.key or self.options.format in ("spaces", "exercism")

    def cuts(self, lines: Excerpt) -> list[Cut]:
        """The rectangles that typed lines may hold, once their furniture is off."""
        own, texts, skipped = self.named.spellings, lines.texts, []
        if len(inner := _inside(ROW_LIST, texts)) > 1:
            return [self.listed(lines.holding(inner))]
        for wrapping in _WRAPPINGS:
            if (inner := _inside(wrapping, texts)) and texts[0].lstrip()[:1] not in set(own):
                texts, skipped = inner, ["marks round the rows"]
                break
        # Forced, the native format is read to the letter, even if a row counts 0123.
        labelled = None
        if not (self.options.format == "native" and not lines.text.strip(SYMBOLS + "\n")):
            unruled = without_rules(texts, own)
            texts, skipped = unruled, skipped + ["ruled lines"] * (len(unruled) < len(texts))
            rows = list(filter(str.strip, texts))
            if labelled := rows and without_labels(rows):
                texts, skipped = labelled[0], [*skipped, "labels"]
        if not any(texts if self.keeps_blanks else map(str.strip, texts)):
            raise lines.error("there are no cells here")
        cuts = self.bare_cuts(lines.holding(texts), is_labelled=bool(labelled))
        if labelled and labelled[1]:
            cols = cuts[0].symbols.cols
            if not (cuts := [cut for cut in cuts if cut.symbols.cols == labelled[1]]):
                cause = f"this row has {counted(cols, 'cell')} under {labelled[1]} column labels"
                raise lines.holding(texts).error(cause)
        remarks = tuple(f"{what} skipped" for what in skipped)
        return [cut._replace(remarks=cut.remarks + remarks) for cut in cuts]

    def listed(self, rows: Excerpt) -> Cut:
        """From what stands inside the brackets of each row."""

        def split(row: str) -> list[str]:
            if "\n" in row:  # a long row, wrapped inside a comment block
                row = re.sub(r"\n[ \t]*+\*(?= )", " ", row)
            return row.split("," if "," in row else None)

        rows = rows.holding([row.rstrip().removesuffix(",") for row in rows.texts])
        return Cut(self.tokens(rows, split), has_every_blank=True, is_table=True, is_list=True)

    def bare_cuts(
        self, lines: Excerpt, *, is_exact: bool = False, is_labelled: bool = False
    ) -> list[Cut]:
        """From lines of nothing but cells. If the lines are exact, they have no indentation."""
        cuts = list(self._cuts(lines, is_labelled))
        if self.keeps_blanks:
            whole = [cut for cut in cuts if cut.has_every_blank] or cuts
            return [cut._replace(must_ask=False, is_table=True) for cut in whole]
        if is_exact:
            return [cut._replace(must_ask=False) for cut in cuts]
        is_told = self.options.format or self.named.key
        return [cut for cut in cuts if not (is_told and cut.must_ask)] or cuts

    def _cuts(self, lines: Excerpt, is_labelled: bool) -> Iterator[Cut]:
        rows = list(filter(str.strip, lines.texts)) or lines.texts
        own = self.named.spellings
        if is_boxed := "|" not in own and _is_boxed(rows, is_labelled):
            rows = [
                row[row.lstrip()[0] == "|" and row.find("|") + 1 : row.rfind("|")] for row in rows
            ]
            lines = lines.holding(rows)
        for separator in ",;|\t":
            if separator not in own and _is_separator(separator, rows[:_SAMPLE]):
                yield from self._table(lines, separator, is_boxed)
                return
        filled = lines.holding(rows)
        text = filled.text
        if tokens := self._words(filled, text):
            yield Cut(tokens)
        elif self.options.format in (None, "mrgris") and self._is_one_line(text):
            yield Cut(Symbols.cut(lines.holding(text.split()), self.options))
        else:
            yield from self._spaced(lines, filled, text)

    def tokens(self, rows: Excerpt, split: Callable[[str], list[str]]) -> Symbols:
        """The cells that `split` finds, each perhaps padded or quoted. An empty one is a blank."""
        symbol_of = _TOKENS | dict(self.named.codes)

        def symbols(row: str) -> str:
            if len(row) > self.options.max_cells:  # refuse it before it is split
                gaps = max(*map(row.count, ",;|\t"), row.count(" ") // 4, row.count(":") // 2 - 1)
                self.options.check_size(1, gaps + 1)
            bare = row.replace('\\"', "").replace('"', "").replace("'", "")
            tokens = list(map(str.strip, split(bare)))
            cells = "".join(map(symbol_of.get, tokens, tokens))
            if len(cells) != len(tokens):
                long = next(token for token in tokens if len(symbol_of.get(token, token)) > 1)
                place = rows.texts.index(row), max(0, row.find(long))
                raise rows.error(f"{quote(long)} is not a cell", *place, NAME_SYMBOLS)
            return cells

        spellings = {symbol: code for code, symbol in (CODES | dict(self.named.codes)).items()}
        return Symbols.cut(rows, self.options, symbols)._replace(spellings=spellings)

    def _words(self, rows: Excerpt, text: str) -> Symbols | None:
        """The cells, if blanks part them and some take several characters."""
        if ":" in text and re.search(EMOJI_NAME, text):
            return self.tokens(rows, _emoji)
        codes = [code for code in ("-1", "10", "11", *self.named.codes) if code in text]
        has_code = codes and re.search(rf"(?<!\S)(?:{'|'.join(map(re.escape, codes))})(?!\S)", text)
        is_matrix = self.named.codes or not text.strip("-0123456789F* \t\n")
        if has_code and is_matrix and " " in rows.texts[0].strip():
            with suppress(InputError):
                return self.tokens(rows, str.split)
        return None

    def _is_one_line(self, text: str) -> bool:
        """mrgris ends a row at any blank."""
        is_likely = (self.options.format or "x" in text) and not self.keeps_blanks
        return bool(is_likely and re.fullmatch(r" *+(?:[.0-8x*]{2,}+ *+)++", text))

    def _table(self, lines: Excerpt, separator: str, is_boxed: bool) -> Iterator[Cut]:
        """The whole table, and what is left without rows and columns that are blank."""
        texts = _between_ends(lines.texts, lambda line: bool(line.strip()) or separator in line)
        filled = [text for text in texts if text.strip(separator + " \"'")]
        if not filled and not (is_boxed or self.keeps_blanks):
            raise lines.error("there are separators here but no cells")
        inner = self.tokens(lines.holding(filled or texts), lambda row: row.split(separator))
        cols, rows = inner.cols, list(_rows(inner))
        left = min(len(row) - len(row.lstrip()) for row in rows)
        right = max(len(row.rstrip()) for row in rows)

        def cut(texts: list[str], start: int, end: int, must_ask: bool) -> Cut:
            self.options.check_size(len(texts), end - start)
            cells = dict(zip(filled, rows, strict=False))
            kept = "".join([cells.get(text, " " * cols)[start:end] for text in texts])
            symbols = inner._replace(rows=lines.holding(texts), cols=end - start, cells=kept)
            is_whole = texts is whole and end - start == cols
            remarks = () if is_whole else ("empty rows or columns skipped",)
            return Cut(symbols, remarks, must_ask, is_table=True, has_every_blank=is_whole)

        # An empty line may be a row of zeros, unless it follows every row.
        separated = [text for text in texts if text.strip() or separator in text]
        has_gaps = len(separated) < len(texts) < 2 * len(separated) - 1 and "0" not in inner.cells
        whole = texts if has_gaps else separated
        has_stray_end = right < cols and not is_boxed
        if has_gaps:
            yield cut(texts, 0, cols, must_ask=True)
        yield cut(separated, 0, cols, has_stray_end)
        if is_boxed:
            if filled and separated[0] != filled[0]:  # a Markdown table with an empty heading
                yield cut(separated[1:], 0, cols, must_ask=False)
            return
        if filled and has_stray_end:
            yield cut(separated, 0, cols - 1, must_ask=False)
        if len(filled) < len(separated) and filled:
            yield cut(filled, 0, cols, must_ask=True)
        if filled and (len(filled), left, right) != (len(separated), 0, cols):
            yield cut(filled, left, right, must_ask=False)

    def _spaced(self, lines: Excerpt, rows: Excerpt, text: str) -> Iterator[Cut]:
        """Blanks as nothing at all, as cells between others, and as cells in the margin too."""
        is_exercism = self.options.format in (None, "kata") and set(text[:999]) <= set("* \n")
        if self.options.format == "exercism" or (is_exercism and _is_exercism(text)):
            yield Cut(self._columns(lines, margins=True, pitch=1), has_every_blank=True)
            return
        if self.keeps_blanks:
            yield Cut(self._columns(lines, margins=True), has_every_blank=True)
            return
        cuts = []
        has_no_blanks = "0" in text and re.search(r"[^\d\sF*!]", text)
        if not has_no_blanks and " " in lines.text:
            lengths = set(map(len, rows.texts))
            tight = self._columns(lines, margins=False)
            inside = any(" " in row.strip() or row.isspace() for row in _rows(tight))
            if inside or len(lengths) == 1 or any(row[0] == " " for row in _rows(tight)):
                cuts.append(Cut(tight))
                if len(tight.rows.texts) > len(rows.texts):
                    cuts.append(Cut(self._columns(rows, margins=False)))
                right = max(min(lengths), *(len(row.rstrip()) for row in rows.texts))
                with suppress(InputError):
                    even = lines.holding([line[:right] for line in lines.texts])
                    wide = self._columns(even, margins=True)
                    cuts.append(Cut(wide, must_ask=True, has_every_blank=True))
        cuts = [cut for cut in cuts if " " in cut.symbols.cells]
        try:
            yield Cut(
                Symbols.cut(rows, self.options, _squeeze if " " in text or "\t" in text else str)
            )
        except InputError as error:
            if not cuts or "0" in text:
                error.remedies += (_NAME_OTHERS,) * (" " in text and bool(error.place))
                raise
        yield from cuts

    def _columns(self, lines: Excerpt, *, margins: bool, pitch: int = 0) -> Symbols:
        """Cells by their place in the line, with or without the blank margins."""
        rows = list(filter(str.strip, lines.texts)) or lines.texts
        left = min(len(row) - len(row.lstrip()) for row in rows)
        right = max(map(len, rows if margins else map(str.rstrip, rows)))
        pitch = pitch or next(step for step in (4, 3, 2, 1) if _has_pitch(rows, left, step))
        start = left % pitch if margins else left
        cols = len(range(start, right, pitch))
        self.options.check_size(len(rows), cols)
        kept = _between_ends(lines.texts, lambda line: bool(line.strip()) or len(line) >= right)
        # An editor may have trimmed a row of zeros to nothing.
        if not any(" " in row[start:right:pitch] for row in rows):
            kept = [line for line in kept if line.strip() or len(line) >= right]
        return Symbols.cut(
            lines.holding(kept), self.options, lambda row: row[start:right:pitch].ljust(cols)
        )


def _inside(wrapping: str, lines: list[str]) -> list[str]:
    """The rows, if `wrapping` is round every one of them."""
    matches = list(takewhile(bool, map(re.compile(wrapping).fullmatch, filter(str.strip, lines))))
    is_all = matches and len(matches) == sum(map(bool, map(str.strip, lines)))
    return [match["row"] for match in matches if match] if is_all else []


def _between_ends(lines: list[str], is_row: Callable[[str], bool]) -> list[str]:
    """From the first row to the last."""
    start = next(at for at, line in enumerate(lines) if is_row(line))
    end = next(at for at in range(len(lines), 0, -1) if is_row(lines[at - 1]))
    return lines[start:end]


def _rows(symbols: Symbols) -> Iterator[str]:
    cells, cols = symbols.cells, symbols.cols
    return (cells[at : at + cols] for at in range(0, len(cells), cols))


def _is_boxed(rows: list[str], is_labelled: bool) -> bool:
    """A bar at the end of each row may also be a separator, before a blank cell."""
    has_left = (
        is_labelled or rows[0].count("|") == 1 or all(row.lstrip()[:1] == "|" for row in rows)
    )
    return has_left and all(row.rstrip().endswith("|") for row in rows)


def _is_separator(mark: str, rows: list[str]) -> bool:
    if mark == "\t":  # which may only indent
        return any(mark in row.strip() for row in rows) and all(mark in row for row in rows[:2])
    return 2 * sum(mark in row for row in rows) > len(rows) or (len(rows) < 3 and mark in rows[0])


def _is_exercism(text: str) -> bool:
    return " " in text and "*" in text and not text.strip("* \n")


def _squeeze(row: str) -> str:
    return row.replace(" ", "").replace("\t", "")


def _has_pitch(rows: list[str], left: int, pitch: int) -> bool:
    """Whether cells stand `pitch` apart, with at least one pair side by side."""
    gaps = (row[left + offset :: pitch] for row in rows for offset in range(1, pitch))
    is_beside = re.compile(rf"\S {{{pitch - 1}}}\S").search
    return pitch == 1 or (not any(map(str.strip, gaps)) and any(map(is_beside, rows)))


def _emoji(row: str) -> list[str]:
    return list(map(cache(picture), re.findall(rf"{EMOJI_NAME}|[^\s,;]", row)))
