"""`strong` with one thing changed. Each is also a player for `bench`, as in `reduced:no_book`."""

import math
from functools import lru_cache

from mssolve import Decision, Position, _kernel, decide
from mssolve._kernel import Basis
from mssolve.rules import Rule
from mssolve.solver.opening import BOOK_PAGES, book_effort, is_in_book, is_untouched
from mssolve.solver.settings import WEIGHTS, limits, model

FAST_EFFORT = 0.03  # three candidates, and no second click
ESTIMATED = (Basis.COIN_FLIP, Basis.LOOKAHEAD)
# It rates a click by its safety alone, so it tries one cell of each safety.
BLANK_MODEL = _kernel.Model([0.0] * len(WEIGHTS.read_text().split()))


class Variant:
    """It can differ from `strong` only at the guesses that `strong` makes on one of `bases`."""

    def __init__(self, bases=tuple(Basis), *, effort=1, value=None, **changes):
        self._bases = bases
        self._value = value or model()
        self._usual, self._harder = (
            _kernel.Effort(*limits(each)._replace(**changes))
            for each in (effort, book_effort(effort))
        )
        self._page = lru_cache(BOOK_PAGES)(lambda position: self._rank(position, self._harder))

    def __call__(self, position: Position, rule: Rule) -> Decision:
        if is_untouched(position):
            return decide(position, rule=rule)
        if safe := safe_cells(position):
            return Decision(safe, False)
        return Decision((self.guess(position).clicks[0].cell,), True)

    def guess(self, position: Position) -> _kernel.Ranking:
        return self._page(position) if is_in_book(position) else self._rank(position, self._usual)

    def may_differ(self, position: Position, basis: Basis) -> bool:
        return basis in self._bases

    def _rank(self, position: Position, effort: _kernel.Effort) -> _kernel.Ranking:
        return _kernel.rank(position, self._value, effort, math.inf)


class NoBook(Variant):
    def guess(self, position):
        return self._rank(position, self._usual)

    def may_differ(self, position, basis):
        return is_in_book(position)


def safe_cells(position: Position) -> tuple:
    turn = _kernel.play_safest(position, 0)
    return () if turn.is_guess else turn.cells


strong = Variant()
fast = Variant(effort=FAST_EFFORT)
no_model = Variant(ESTIMATED, value=BLANK_MODEL)
no_second_click = Variant(ESTIMATED, finalists=0)
no_coin_flips = Variant([Basis.COIN_FLIP], coin_flips=False)
no_book = NoBook()
no_endgame = Variant([Basis.ENDGAME], endgame_layouts=0)
