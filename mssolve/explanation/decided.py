"""The explanation of a cell that is safe or a mine."""

from collections.abc import Iterator

from mssolve.board import FLAG, Position
from mssolve.deadline import Deadline
from mssolve.errors import Remedy
from mssolve.explanation.answers import Explanation
from mssolve.explanation.argument import Deduction, Steps, Total, argue
from mssolve.explanation.forcing import Forcing
from mssolve.explanation.narration import Narrator
from mssolve.explanation.patterns import wall_pattern
from mssolve.grid import Cell
from mssolve.logic.constraints import constraint_at, covered_cells
from mssolve.results import Analysis
from mssolve.words import counted, listing

_MAX_CLUES = 300
_MAX_LINES = 80
_TOO_LONG = (
    "Every way to satisfy the marked numbers agrees on this, but the cases are too many to list."
)
_WRITE_PROOF = Remedy("writes them out for a checker", "proof")
_CAVEATS = {
    "irreducible": "None of these numbers can be dropped, but the budget ran out before a smaller "
    "set was ruled out.",
    "sufficient": "These numbers suffice, but time ran out before the needless ones were dropped.",
}


def explain_decided(analysis: Analysis, forcing: Forcing, deadline: Deadline) -> Explanation:
    position, claim = analysis.position, forcing.claim
    cell_at = position.grid.cell
    steps = _steps(position, forcing, deadline)
    narrator = Narrator(position)
    lines = narrator.tell(steps)
    patterns, notes = list(narrator.patterns), []
    if is_too_long := not 0 < len(lines) <= _MAX_LINES:
        steps, lines, patterns = [], [_TOO_LONG], []
    if wall := next(_wall_patterns(position, forcing, steps), None):
        patterns.append(wall[0])
        notes.append(f"This is the {wall[0]} pattern, from {wall[1]} to {wall[2]}.")
    if flags := counted_flags(analysis, forcing):
        notes.append(_flag_warning(flags))
    if forcing.core.minimality in _CAVEATS:
        notes.append(_CAVEATS[forcing.core.minimality])
    deduced = [cell for step in steps[:-1] for cell, is_mine in step.decides.items() if is_mine]
    return Explanation(
        cell=cell_at(claim.cell),
        verdict="mine" if claim.is_mine else "safe",
        summary=_summary(position, forcing, bool(flags)),
        probability=float(claim.is_mine),
        clues=tuple(map(cell_at, sorted(forcing.core.clues))),
        uses_total=forcing.uses_total,
        minimality=forcing.core.minimality,
        steps=tuple(lines),
        deduced_mines=tuple(map(cell_at, sorted(deduced))),
        patterns=tuple(patterns),
        unproved_flags=tuple(flags),
        notes=tuple(notes),
        remedies=(_WRITE_PROOF,) * is_too_long,
    )


def counted_flags(analysis: Analysis, forcing: Forcing) -> list[Cell]:
    """The unproved flags that the forcing takes for mines. The total counts every flag."""
    if forcing.uses_total:
        return sorted(analysis.unproved_flags)
    grid, cells = analysis.position.grid, analysis.position.cells
    beside = {other for clue in forcing.core.clues for other in grid.neighbours(clue)}
    return sorted(analysis.unproved_flags & {grid.cell(i) for i in beside if cells[i] == FLAG})


def _steps(position: Position, forcing: Forcing, deadline: Deadline) -> Steps:
    if len(forcing.core.clues) > _MAX_CLUES:
        return []
    total = None
    if forcing.uses_total and position.mines_left is not None:
        total = Total(covered_cells(position), position.mines_left)
    constraints = [constraint_at(position, clue) for clue in sorted(forcing.core.clues)]
    return argue(constraints, total, forcing.claim, deadline) or []


def _wall_patterns(
    position: Position, forcing: Forcing, steps: Steps
) -> Iterator[tuple[str, Cell, Cell]]:
    """Try each tail of the argument, since its head may only find mines that reduce the numbers."""
    clues: set[int] = set()
    for step in reversed(steps):
        if not isinstance(step.reason, Deduction):
            return
        clues.update(fact.source.clue for fact in step.reason.fact.lineage())
        if len(clues) > 1 and (
            wall := wall_pattern(position, forcing.claim.cell, list(clues), step.before)
        ):
            yield wall


def _summary(position: Position, forcing: Forcing, rests_on_flags: bool) -> str:
    cell, is_mine = forcing.claim
    grounds = [counted(len(forcing.core.clues), "number")] if forcing.core.clues else []
    grounds += ["the mine total"] * forcing.uses_total
    verdict = f"{position.grid.cell(cell)} is {'a mine' if is_mine else 'safe'}"
    return f"{verdict}, by {listing(grounds)}{', if the flags are right' * rests_on_flags}."


def _flag_warning(flags: list[Cell]) -> str:
    named = f"{'flag' if len(flags) == 1 else 'flags'} at {listing([str(flag) for flag in flags])}"
    return f"This rests on the {named}, which the numbers do not prove."
