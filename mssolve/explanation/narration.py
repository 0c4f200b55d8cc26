"""The steps of an argument, in a player's words."""

from collections.abc import Collection, Iterator

from mssolve.board import Position
from mssolve.explanation.argument import Count, Deduction, Split, Step, Steps
from mssolve.explanation.facts import Fact
from mssolve.explanation.patterns import pair_pattern
from mssolve.logic.constraints import Known
from mssolve.logic.words import clue_name, counted, listing

_NUMERALS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight")
_MAX_LEAD_IN = 6  # more steps than this before a count are summed up in one line
_MAX_LISTED = 30


def _mines(count: int, adjective: str = "") -> str:
    numeral = _NUMERALS[count] if count < len(_NUMERALS) else count
    return f"{numeral} {adjective}mine{'' if count == 1 else 's'}"


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


class Narrator:
    def __init__(self, position: Position) -> None:
        self._position = position
        self.patterns: dict[str, None] = {}  # those named so far, in order

    def tell(self, steps: Steps) -> list[str]:
        """A line for each step, except that a long lead-in to a count of the mines is summed up."""
        lead = next((n for n, s in enumerate(steps) if not isinstance(s.reason, Deduction)), 0)
        if lead <= _MAX_LEAD_IN or not any(map(_counts, steps)):
            return list(self._lines(steps))
        found = [is_mine for step in steps[:lead] for is_mine in step.decides.values()]
        summary = (
            f"Without the total, the marked numbers prove {counted(sum(found), 'mine')} (marked) "
            f"and {counted(found.count(False), 'safe cell')}; explain any of those to see why."
        )
        return [summary, *self._lines(steps[lead:])]

    def _lines(self, steps: Steps) -> Iterator[str]:
        for step in steps:
            match step.reason:
                case Deduction(fact):
                    yield from self._groundwork([fact])
                    yield _sentence(self._deduction(fact, step))
                case Count() as count:
                    yield from self._count(count, step)
                case Split(supposed, inner):
                    yield f"Suppose that {self._verdict(dict([supposed]))}."
                    yield from (f"  {line}" for line in self._lines(inner))
                    yield f"That is impossible, so {self._verdict(step.decides)}."

    def _cells(self, cells: Collection[int]) -> str:
        return listing([str(self._position.grid.cell(cell)) for cell in sorted(cells)])

    def _verdict(self, decided: Known) -> str:
        one, many = ("is a mine", "are mines") if any(decided.values()) else ("is safe", "are safe")
        return f"{self._cells(decided)} {one if len(decided) == 1 else many}"

    def _name(self, fact: Fact) -> str:
        return clue_name(self._position, fact.source.clue)

    def _has(self, fact: Fact) -> int:
        """How many of its mines the fact's number has already."""
        return self._position.cells[fact.source.clue] - fact.source.mines

    def _subject(self, fact: Fact) -> str:
        """The number, with what it still needs if that is not what it shows."""
        needs = f" (which needs {fact.source.mines} more)" if self._has(fact) else ""
        return self._name(fact) + needs

    def _deduction(self, fact: Fact, step: Step) -> str:
        if not fact.parts:
            return self._single(fact, step)
        premise, name = self._premise(fact), self._subject(fact)
        if fact.slack < 0:
            outcome = "cannot get enough mines" if fact.of_mines else "has too many mines"
            return f"{premise}, so {name} {outcome}"
        if pattern := pair_pattern(self._position, fact):
            self.patterns[pattern] = None
        tag = f" (the {pattern} pattern)" if pattern else ""
        if not fact.of_mines:
            return f"{premise}, which satisfies {name}, so {self._verdict(step.decides)}{tag}"
        other = "mine" if fact.least == 1 else f"{_NUMERALS[fact.least]} mines"
        return f"{premise}, so {name} needs its other {other} at {self._cells(fact.cells)}{tag}"

    def _single(self, fact: Fact, step: Step) -> str:
        name, has = self._name(fact), self._has(fact)
        if not fact.of_mines:
            if fact.slack < 0:
                return f"{name} then touches {_mines(has)}"
            reason = f"already has its {'mine' if has == 1 else _mines(has)}"
            return (
                f"{name} {reason if has else 'touches no mine'}, so {self._verdict(step.decides)}"
            )
        needs = f"{name} needs {_mines(fact.least, 'more ' if has else '')}"
        if fact.slack < 0:
            room = f"only {self._cells(fact.cells)}" if fact.cells else "no cell"
            return f"{needs}, but has {room} left"
        place = "one cell" if fact.least == 1 else f"{_NUMERALS[fact.least]} cells"
        return f"{needs} and has only {place} left, so {self._verdict(step.decides)}"

    def _groundwork(self, facts: list[Fact], including: bool = False) -> Iterator[str]:
        """A line for each comparison that `facts` rest on, and if `including` for their own."""
        for fact in dict.fromkeys(each for top in facts for each in top.lineage()):
            if fact.parts and (including or fact not in facts):
                if fact.of_mines:
                    bound = f"needs at least {_mines(fact.least)}"
                else:
                    bound = f"allows at most {_mines(fact.slack)}"
                outcome = f"{self._subject(fact)} {bound} in {self._cells(fact.cells)}"
                yield _sentence(f"{self._premise(fact)}, so {outcome}")

    def _premise(self, fact: Fact) -> str:
        """What the parts of a fact say about the cells that they share with its number."""
        cells = set(fact.source.cells)
        clauses = []
        for part in fact.parts:
            clauses.append(self._share(part, cells & part.cells))
            cells -= part.cells
        return ", and ".join(clauses)

    def _share(self, part: Fact, shared: set[int]) -> str:
        name = self._name(part) if part.parts else self._subject(part)
        where = self._cells(shared)
        if not part.parts and shared == part.cells:
            more = "more " if self._has(part) else ""
            return f"{self._name(part)} puts exactly {_mines(part.source.mines, more)} in {where}"
        if not part.of_mines:
            return f"{name} allows at most {_mines(part.slack)} in {where}"
        claim = f"at least {_mines(len(shared) - part.slack)} in {where}"
        if elsewhere := part.cells - shared:
            return f"{name} has only {self._cells(elsewhere)} elsewhere and must put {claim}"
        return f"{name} puts {claim}"

    def _count(self, count: Count, step: Step) -> Iterator[str]:
        yield from self._groundwork(count.facts, including=True)
        left, found = count.mines_left, any(step.before.values())
        counting = "the flags and the mines above" if found else "the flags"
        if self._position.mines == self._position.mines_left:
            counting = "the mines above" if found else ""
        if left < 0:
            yield f"That makes more mines than the total of {self._position.mines}."
            return
        if counting:
            yield f"After {counting}, the total of {self._position.mines} leaves {_mines(left)}."
        else:
            yield f"The board has {_mines(left)} in all."
        shares = [fact.least if count.of_mines else fact.slack for fact in count.facts]
        if count.facts:
            yield self._shares(count, shares)
        yield self._balance(count, left - sum(shares), step.decides)

    def _shares(self, count: Count, shares: list[int]) -> str:
        bound = f"{'at least' if count.of_mines else 'at most'} {_mines(sum(shares))}"
        if len(count.facts) == 1:
            return _sentence(f"{self._place(count.facts[0])} hold {bound}")
        pairs = sorted(zip(count.facts, shares, strict=True), key=lambda p: p[0].source.clue)
        items = [
            f"{share} in {self._place(fact)}"
            if fact.parts
            else f"{share} beside {self._name(fact)}"
            for fact, share in pairs
        ]
        return f"Separate groups hold {bound}: {listing(items, limit=_MAX_LISTED)}."

    def _place(self, fact: Fact) -> str:
        return self._cells(fact.cells) if fact.parts else f"the cells beside {self._name(fact)}"

    def _balance(self, count: Count, spare: int, decided: Known) -> str:
        if count.of_mines and not decided:
            return "That is more than there are."
        if count.of_mines:
            subject = "That is all of them" if count.facts else "None is still to be found"
            return f"{subject}, so {self._verdict(decided)}."
        room = counted(len(count.others), "other cell" if count.facts else "undecided cell")
        outcome = f", so {self._verdict(decided)}" if decided else ", which is too many"
        return f"That leaves {_mines(spare)} for {room}{outcome}."


def _counts(step: Step) -> bool:
    if isinstance(step.reason, Split):
        return any(map(_counts, step.reason.steps))
    return isinstance(step.reason, Count)
