"""`strong` with one part taken away, as players for `mssolve bench`."""

from mssolve import Decision, Position, _kernel, decide
from mssolve.rules import Rule
from mssolve.solver.opening import is_untouched
from mssolve.solver.settings import WEIGHTS, limits, model


def _player(value: _kernel.Model, **changes):
    effort = _kernel.Effort(*limits(1)._replace(**changes))

    def play(position: Position, rule: Rule) -> Decision:
        if is_untouched(position):
            return decide(position, rule=rule)
        turn = _kernel.play_strong(position, value, effort)
        return Decision(turn.cells, turn.is_guess)

    return play


no_fitted_value = _player(_kernel.Model([0.0] * len(WEIGHTS.read_text().split())))
no_second_click = _player(model(), finalists=0)
no_exact_search = _player(model(), endgame_layouts=0, endgame_work=0)
no_coin_flips = _player(model(), coin_flips=False)
