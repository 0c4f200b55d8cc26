"""The questions that players ask: why is that so, what next, and must I guess?"""

from dataclasses import replace
from random import Random

from mssolve.arguments import as_cell, instance
from mssolve.board import COVERED, FLAG, Layout, Position
from mssolve.deadline import DEFAULT_TIMEOUT, Deadline, Progress
from mssolve.errors import GIVE_TOTAL, BudgetError, InputError, Remedy
from mssolve.explanation.answers import Explanation, Hint
from mssolve.explanation.decided import counted_flags, explain_decided
from mssolve.explanation.forcing import Claim, easiest
from mssolve.grid import Cell
from mssolve.logic.constraints import cells_of, constraints_of, covered_cells, marks
from mssolve.logic.totals import solution
from mssolve.results import Analysis
from mssolve.solver import analyse
from mssolve.words import clue_name, listing, percent

_SAFE_ONLY = Remedy("explains the easiest safe cell", "safe_only", True)


def explain(
    position: Position,
    cell: Cell | None = None,
    *,
    safe_only: bool = False,
    timeout: float | None = DEFAULT_TIMEOUT,
    progress: Progress = None,
) -> Explanation:
    """Say why `cell` is safe, a mine or undecided. A flag on `cell` itself is not believed.

    With no cell, explain the deduction that takes fewest numbers; with `safe_only`, the one that
    does so among the safe cells.
    """
    deadline = Deadline(timeout, progress)
    instance(position, Position, "the position")
    if cell is not None and position[cell := as_cell(cell)] < COVERED:
        raise InputError(f"{cell} is already open: it shows {position[cell]}")
    analysis = _analyse(position, deadline)
    if cell is not None:
        return _explain_cell(analysis, cell, deadline)
    claims = _claims(analysis, safe_only)
    if not claims:
        return Explanation(None, "undecided", _no_safe_cell(analysis), remedies=_lacking(analysis))
    explanation = explain_decided(analysis, easiest(position, claims, deadline), deadline)
    if explanation.verdict == "safe":
        return explanation
    if analysis.safe:
        return _noting(explanation, "There is a safe cell too.", _SAFE_ONLY)
    return _noting(explanation, _no_safe_cell(analysis), *_lacking(analysis))


def hint(
    position: Position,
    *,
    where: bool = False,
    timeout: float | None = DEFAULT_TIMEOUT,
    progress: Progress = None,
) -> Hint:
    """Say whether any cell is safe and, with `where`, which numbers show it, but not which."""
    deadline = Deadline(timeout, progress)
    analysis = _analyse(position, deadline)
    if not analysis.safe:
        exists = None if analysis.status == "estimate" else False
        return Hint(exists, _no_safe_cell(analysis), remedies=_lacking(analysis))
    if not where:
        doubt = ", if the flags are right" if analysis.safe == analysis.safe_if_flags_hold else ""
        return Hint(True, f"There is a safe cell{doubt}: you need not guess.")
    forcing = easiest(position, _claims(analysis, safe_only=True), deadline)
    clues = sorted(forcing.core.clues)
    sights = [clue_name(position, clue) for clue in clues]
    sights = ["the number of mines left"] * forcing.uses_total + sights
    doubt = ", if the flags are right" if counted_flags(analysis, forcing) else ""
    summary = f"There is a safe cell{doubt}. Look at {listing(sights)}."
    return Hint(True, summary, tuple(map(position.grid.cell, clues)))


def _analyse(position: Position, deadline: Deadline) -> Analysis:
    try:
        return analyse(position, timeout=0.6 * deadline.timeout, progress=deadline.beat)
    except BudgetError:
        raise deadline.missed() from None


def _noting(explanation: Explanation, note: str, *remedies: Remedy) -> Explanation:
    return replace(
        explanation, notes=(*explanation.notes, note), remedies=explanation.remedies + remedies
    )


def _lacking(analysis: Analysis) -> tuple[Remedy, ...]:
    is_settled = analysis.position.cells.count(COVERED) == len(analysis.certain_mines)
    return (GIVE_TOTAL,) if analysis.status == "no-total" and not is_settled else ()


def _claims(analysis: Analysis, safe_only: bool) -> list[Claim]:
    """Safe cells come first, so that they win a tie."""
    index = analysis.position.grid.index
    safe = [Claim(index(cell), False) for cell in sorted(analysis.safe)]
    mines = [] if safe_only else sorted(analysis.certain_mines)
    return safe + [Claim(index(cell), True) for cell in mines]


def _no_safe_cell(analysis: Analysis) -> str:
    if analysis.position.cells.count(COVERED) == len(analysis.certain_mines):
        return "Nothing is left to open."
    if analysis.status == "estimate":
        return "No safe cell was found, but the position is too hard to rule one out."
    if analysis.status == "no-total":
        return "The numbers prove no cell safe. The total might."
    return "No cell is provably safe: you must guess."


def _explain_cell(analysis: Analysis, cell: Cell, deadline: Deadline) -> Explanation:
    if analysis.position[cell] == FLAG:
        unflagged = _analyse(analysis.position.with_cell(cell, COVERED), deadline)
        explanation = _explain_cell(unflagged, cell, deadline)
        return _noting(explanation, f"The flag on {cell} itself was set aside.")
    position = analysis.position
    index = position.grid.index(cell)
    is_mine = cell in analysis.certain_mines
    if not is_mine and cell not in analysis.safe:
        with_mine, without = (_layout(analysis, Claim(index, m), deadline) for m in (True, False))
        if with_mine and without:
            chance = analysis.probabilities[cell[0]][cell[1]]
            summary = f"{cell} is undecided{_odds(chance, analysis)}"
            return Explanation(
                cell,
                "undecided",
                summary,
                chance,
                with_mine=with_mine,
                without_mine=without,
                remedies=_lacking(analysis),
            )
        is_mine = without is None  # an analysis that is only an estimate can miss a decided cell
    return explain_decided(analysis, easiest(position, [Claim(index, is_mine)], deadline), deadline)


def _odds(chance: float | None, analysis: Analysis) -> str:
    if chance is None:
        return " by the numbers. Its probability needs the total."
    kind = "estimated chance" if analysis.status == "estimate" else "chance"
    return f": the {kind} of a mine there is {percent(chance)}."


def _layout(analysis: Analysis, claim: Claim, deadline: Deadline) -> Layout | None:
    """A layout that fits the position and `claim`, if there is one."""
    position = analysis.position
    known = dict([*_claims(analysis, safe_only=False), claim])
    constraints = [each.given(known) for each in constraints_of(position, deadline)]
    frontier = set(cells_of(constraints))
    sea = [cell for cell in covered_cells(position) if cell not in known and cell not in frontier]
    mines = [cell for cell, is_mine in known.items() if is_mine]
    if position.mines_left is None:
        left, sea, fewest = len(frontier), [], 0
    else:
        left = position.mines_left - len(mines)
        fewest = left - len(sea)
    on_frontier = solution(constraints, fewest, left, deadline)
    if on_frontier is None:
        return None
    # One seed for both layouts, so that they differ little.
    at_sea = Random(0).sample(sea, left - len(on_frontier) if sea else 0)
    cells = bytearray(marks(position, FLAG))
    for mine in [*mines, *on_frontier, *at_sea]:
        cells[mine] = True
    return Layout(position.rows, position.cols, bytes(cells))
