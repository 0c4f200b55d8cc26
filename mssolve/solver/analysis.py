"""The chance of a mine in every cell."""

import math
from dataclasses import replace

from mssolve.kernel import native
from mssolve.kernel.supposed import for_kernel, suppose
from mssolve.model import FLAG, Analysis, Cell, Facts, Position
from mssolve.model.deadline import DEFAULT_TIMEOUT, Deadline, Progress
from mssolve.model.errors import ContradictionError, InputError
from mssolve.model.position import given
from mssolve.model.results import BACKENDS, Backend, by_name
from mssolve.model.rules import Rule, check_rule
from mssolve.solver.failures import GAVE_UP, contradiction
from mssolve.solver.opening import book_opening
from mssolve.solver.tangles import analyse_tangle, as_analysis, named

_EXACT_SHARE = 0.75  # of the time; the rest is kept for an estimate
_QUICK_WORK = 100_000  # about a millisecond


def analyse(
    position: Position,
    *,
    trust_flags: bool = False,
    rule: Rule | None = None,
    backend: Backend = "auto",
    timeout: float | None = DEFAULT_TIMEOUT,
    progress: Progress = None,
) -> Analysis:
    """The mine probability of every cell, and the cells that are proved.

    A flag is a covered cell, unless `trust_flags` makes it a known mine. `rule` says how the first
    click is protected. `progress` is called now and then with the share done. Raises
    `ContradictionError` if no layout fits, and `BudgetError` if there is no answer, not even an
    estimate, in time.
    """
    position = given(position, trust_flags)
    if backend not in BACKENDS:
        raise InputError(f"unknown back end {backend!r}: choose {', '.join(BACKENDS)}")
    deadline = Deadline(timeout, progress)
    try:
        analysis = _from_facts(position, backend, deadline)
    except (native.NoLayoutError, ContradictionError):
        raise contradiction(position, deadline) from None
    if rule is not None and _is_protected(position, rule):
        chances = [[None if chance is None else 0.0 for chance in row] for row in analysis.rows]
        chances = by_name(position, chances)
        return replace(analysis, probabilities=chances, sea_probability=0.0, rule=rule)
    if analysis.unproved_flags:
        _weigh_flags(analysis, deadline)
    if analysis.sea_probability == 1 and not position.sea_size:  # all of it is flagged
        analysis.sea_probability = None
    return analysis


def quickly_safe(position: Position) -> frozenset[Cell]:
    """The safe cells of a real game's position, flagged or not. In a tangle, only some of them."""
    return frozenset(native.safe_cells(position, _QUICK_WORK))


def _is_protected(position: Position, rule: Rule) -> bool:
    check_rule(rule)
    return position.is_untouched and book_opening(position.facts, rule) is not None


def _from_facts(position: Position, backend: Backend, deadline: Deadline) -> Analysis:
    if backend != "auto" and position.mines is not None:
        from mssolve.sat.counting import count  # the solvers are slow to import

        return _on_offer(count(position.facts, backend, deadline), position)
    seconds = deadline.remaining * _EXACT_SHARE
    try:
        if position.known_mines or position.unsure or position.graph:
            answer = native.analyse(for_kernel(position.facts), seconds, deadline.progress)
            return _on_offer(as_analysis(position, "exact", answer), position)
        answer = native.analyse_unflagged(position, seconds, deadline.progress)
    except GAVE_UP:
        return _on_offer(analyse_tangle(position.facts, deadline), position)
    return as_analysis(position, "exact", answer)


def _on_offer(analysis: Analysis, position: Position) -> Analysis:
    """The analysis of the facts of `position`, with no flagged or unsure cell listed as proved."""
    flags = frozenset(position.find(FLAG) if position.has_opinions else ()) - position.known_mines
    analysis.position, analysis.unproved_flags = position, flags - analysis.certain_mines
    if withheld := flags | position.unsure:
        analysis.safe -= withheld
        analysis.certain_mines -= withheld
    return analysis


def _weigh_flags(analysis: Analysis, deadline: Deadline) -> None:
    """Add which flags are wrong, or else what would follow if all were right."""
    position, flags = analysis.position, analysis.unproved_flags
    analysis.wrong_flags = frozenset(flag for flag in flags if not analysis.chance(flag))
    if analysis.wrong_flags:
        analysis.flags_conflict = True
        return
    trusted = suppose(Facts(position), analysis.safe, analysis.certain_mines)
    try:
        try:
            answer = native.analyse(trusted, deadline.remaining / 2, deadline.progress)
        except GAVE_UP:
            answer = native.prove(trusted, 1, math.inf)
    except native.NoLayoutError:
        analysis.flags_conflict = True
    else:
        safe, mines = (named(position, cells) for cells in (answer.safe, answer.mines))
        analysis.safe_if_flags_hold = safe - analysis.safe - position.unsure
        analysis.mines_if_flags_hold = mines - position.unsure
