"""What a player can see by comparing numbers: "at least so many of these cells are mines"."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from mssolve.logic.constraints import Constraint, components

_MAX_COST = 8
_MAX_FACTS = 1500
_BEAM = 100


@dataclass(frozen=True, slots=True, eq=False)
class Fact:
    """At least `least` of `cells` are mines or, if not `of_mines`, safe.

    It is what `source` needs from the cells that `parts` leave it. The parts are facts of the
    other kind: one about safe cells caps the mines that its cells can supply, and vice versa.
    """

    source: Constraint
    of_mines: bool
    cells: frozenset[int]
    least: int
    parts: tuple["Fact", ...] = ()
    cost: int = 1  # how many times a number is consulted

    @property
    def slack(self) -> int:
        """At most this many of `cells` are of the other kind. Below 0, the fact is absurd."""
        return len(self.cells) - self.least

    def less(self, part: "Fact") -> "Fact":
        cells, least = self.cells - part.cells, self.least - part.slack
        parts = (*self.parts, part)
        return Fact(self.source, self.of_mines, cells, least, parts, self.cost + part.cost)

    def lineage(self) -> Iterator["Fact"]:
        """The facts that this one rests on, each before its use, and then itself."""
        for part in self.parts:
            yield from part.lineage()
        yield self


def facts_by_cost(constraints: Iterable[Constraint]) -> Iterator[list[Fact]]:
    """What one number says, then what two say, and so on, leaving out what is no news."""
    best: dict[tuple[frozenset[int], bool], int] = {}

    def news(facts: Iterable[Fact]) -> list[Fact]:
        fresh = []
        for fact in facts:
            if fact.least > best.get((fact.cells, fact.of_mines), 0):
                best[fact.cells, fact.of_mines] = fact.least
                fresh.append(fact)
        return fresh

    levels = [news(fact for constraint in constraints for fact in _plain_facts(constraint))]
    yield levels[0]
    while len(levels) < _MAX_COST and len(best) < _MAX_FACTS:
        pairs = zip(levels, reversed(levels), strict=True)
        levels.append(news(fact for wholes, parts in pairs for fact in _compare(wholes, parts)))
        yield levels[-1]


def _plain_facts(constraint: Constraint) -> tuple[Fact, Fact]:
    cells, mines = frozenset(constraint.cells), constraint.mines
    return Fact(constraint, True, cells, mines), Fact(constraint, False, cells, len(cells) - mines)


def _compare(wholes: list[Fact], parts: list[Fact]) -> Iterator[Fact]:
    touching = defaultdict(list)
    for part in parts if wholes else ():
        for cell in part.cells:
            touching[cell, part.of_mines].append(part)
    for whole in wholes:
        near = (part for cell in whole.cells for part in touching[cell, not whole.of_mines])
        for part in dict.fromkeys(near):
            if part.slack < min(whole.least, len(whole.cells & part.cells)):
                yield whole.less(part)


def pack(facts: Sequence[Fact]) -> list[Fact]:
    """Facts that share no cell and add up to as much as a beam search finds, at least cost."""
    shapes = [Constraint(place, tuple(fact.cells), fact.least) for place, fact in enumerate(facts)]
    return [
        fact
        for component in components(shapes)
        for fact in _pack_linked([facts[shape.clue] for shape in component])
    ]


def _pack_linked(facts: list[Fact]) -> tuple[Fact, ...]:
    last_use = {cell: place for place, fact in enumerate(facts) for cell in fact.cells}
    # For each set of taken cells that later facts might want: the best score, and its facts.
    states: dict[frozenset[int], tuple[int, tuple[Fact, ...]]] = {frozenset(): (0, ())}
    for place, fact in enumerate(facts):
        done = {cell for cell in fact.cells if last_use[cell] == place}
        gain = 1000 * fact.least - fact.cost
        options = list(states.items())
        options += [
            (taken | fact.cells, (score + gain, (*chosen, fact)))
            for taken, (score, chosen) in options
            if taken.isdisjoint(fact.cells)
        ]
        states = {}
        for taken, choice in sorted(options, key=lambda option: -option[1][0])[:_BEAM]:
            states.setdefault(taken - done, choice)
    return states[frozenset()][1]
