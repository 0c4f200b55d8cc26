"""`strong` with one part taken away, as players for `mssolve bench`."""

from network import blank_weights

from mssolve import Decision, Position, _kernel, decide
from mssolve.rules import Rule
from mssolve.solver.opening import is_untouched
from mssolve.solver.settings import limits, model


def _player(value: _kernel.Model, **changes):
    effort = _kernel.Effort(*limits(1)._replace(**changes))

    def play(position: Position, rule: Rule) -> Decision:
        if is_untouched(position):
            return decide(position, rule=rule)
        return Decision(*_kernel.play_strong(position, value, effort))

    return play


no_fitted_value = _player(_kernel.Model(blank_weights()))
no_second_click = _player(model(), finalists=0)
no_exact_search = _player(model(), endgame_layouts=0, endgame_work=0)
no_coin_flips = _player(model(), coin_flips=False)
