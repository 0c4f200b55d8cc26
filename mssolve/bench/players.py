"""Players by name: a strategy, `strong@EFFORT`, or the user's own `module:function`."""

import contextlib
import inspect
import operator
import pkgutil
import reprlib
import sys
import traceback
from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, TypeAlias

from mssolve.board import COVERED, Position
from mssolve.errors import InputError
from mssolve.grid import Cell
from mssolve.results import STRATEGIES, Decision, Strategy
from mssolve.rules import Rule
from mssolve.solver import decide, deduce

Player: TypeAlias = Callable[[Position], Decision]


def is_bot(name: str) -> bool:
    return ":" in name


def strategy_name(strategy: Strategy, effort: float) -> str:
    return f"strong@{effort:.15g}" if strategy == "strong" and effort != 1 else strategy


def canonical_name(name: str) -> str:
    """One spelling for each player, so that `strong@1.0` resumes a run of `strong`."""
    return name if is_bot(name) else strategy_name(*_strategy_and_effort(name))


@lru_cache(maxsize=8)
def load_player(name: str, rule: Rule) -> Player:
    if is_bot(name):
        return partial(_ask_bot, name, _import_bot(name, rule))
    strategy, effort = _strategy_and_effort(name)
    return lambda position: decide(position, strategy, effort=effort, rule=rule)


def _strategy_and_effort(name: str) -> tuple[Strategy, float]:
    if name in STRATEGIES:
        return name, 1.0
    if name.startswith("strong@"):
        with contextlib.suppress(ValueError):
            return "strong", float(name.removeprefix("strong@"))
    raise InputError(
        f"unknown player {name!r}: choose {', '.join(STRATEGIES)}, strong@EFFORT or module:function"
    )


def _import_bot(name: str, rule: Rule) -> Callable[[Position], object]:
    module, _, function = name.rpartition(":")
    if module.endswith(".py") or "/" in module:
        raise InputError(
            f"name the player by its module, not its file: {Path(module).stem}:{function}, "
            "with the file in the current directory or on PYTHONPATH"
        )
    if "" not in sys.path:
        sys.path.insert(0, "")
    try:
        with contextlib.redirect_stdout(sys.stderr):
            bot = pkgutil.resolve_name(name)
        signature = inspect.signature(bot)
        options = {"rule": rule} if "rule" in signature.parameters else {}
    except (Exception, SystemExit) as error:
        raise InputError(f"cannot load the player {name}: {_describe(error)}") from error
    try:
        signature.bind(None, **options)
    except TypeError as error:
        raise InputError(f"the player {name} must take one argument, the position") from error
    return partial(bot, **options)


def _ask_bot(name: str, bot: Callable[[Position], object], position: Position) -> Decision:
    try:
        answer: Any = bot(position)
        if inspect.isgenerator(answer):
            answer = list(answer)
    except (Exception, SystemExit) as error:
        raise InputError(f"the player {name} raised {_describe(error)}") from error
    try:
        cells = _as_cells(answer.cells if isinstance(answer, Decision) else answer)
        if COVERED not in [position[cell] for cell in cells]:
            raise InputError("it opens nothing new")
    except InputError as error:
        raise InputError(f"the player {name} returned {reprlib.repr(answer)}: {error}") from None
    if isinstance(answer, Decision):
        return Decision(cells, answer.is_guess)
    return Decision(cells, not _all_proved_safe(position, cells))


def _as_cells(answer: Any) -> tuple[Cell, ...]:
    try:
        items = list(answer)
        pairs = [items] if items and not hasattr(items[0], "__iter__") else items
        return tuple((operator.index(row), operator.index(col)) for row, col in pairs)
    except (TypeError, ValueError):
        raise InputError("a move is (row, col), a list of those, or a Decision") from None


def _all_proved_safe(position: Position, cells: tuple[Cell, ...]) -> bool:
    covered = {cell for cell in cells if position[cell] == COVERED}
    return any(covered.issubset(deduce(position, depth)[0]) for depth in ("single", "full"))


def _describe(error: BaseException) -> str:
    """The error, and the last line of the user's code that it passed through."""
    ours = (str(Path(__file__).parents[1]), str(Path(pkgutil.__file__).parent), "<")
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not frame.filename.startswith(ours)]
    place = f" ({theirs[-1].filename}, line {theirs[-1].lineno})" if theirs else ""
    return f"{type(error).__name__}: {error}{place}"
