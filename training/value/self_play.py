"""Games that teach the value model: each yields positions with an estimate of their worth."""

import math
import random

from mssolve import COVERED, Game, Position, _kernel, deal
from mssolve.rules import PRESETS, Rule, Size
from mssolve.solver.opening import book_opening

EXPLORATION = 0.35  # the share of guesses that try a near rival of the best
TRUST_IN_PLAY = 0.4  # TD's lambda: how far what happened later corrects the model's own view
MID_TURN_SHARE = 0.2

QUICK = _kernel.Effort(
    candidates=8,
    finalists=0,
    replies=0,
    margin=0,
    lookahead_work=500_000,
    endgame_layouts=500,
    endgame_work=200_000,
    coin_flips=True,
    runners_up=0,
)


def pick_board(rng: random.Random) -> tuple[Size, Rule]:
    rule: Rule = "modern" if rng.random() < 0.25 else "classic"
    names = ["beginner", "intermediate", "expert", "huge", None]
    name = rng.choices(names, [16, 16, 48, 5, 15])[0]
    if name:
        return PRESETS[name], rule
    rows, cols = rng.randint(5, 30), rng.randint(5, 40)
    return Size(rows, cols, round(rows * cols * rng.uniform(0.1, 0.32))), rule


def examples(seed: str, model: _kernel.Model) -> list[tuple[Position, float]]:
    """The positions that a look-ahead would meet in one game, each with its chance to win."""
    rng = random.Random(seed)
    size, rule = pick_board(rng)
    covered = Position(size.rows, size.cols, bytes([COVERED]) * (size.rows * size.cols), size.mines)
    start = book_opening(covered, rule)
    game = Game(deal(*size, start, rule=rule, seed=seed + " layout"))
    numbers = game.layout.numbers()
    game.open(start)

    # A stage runs from one guess to the next. All of its positions share that guess's value.
    stages: list[tuple[list[Position], float, float, float]] = []
    seen: list[Position] = []
    while not game.over:
        position = game.position
        safe = sorted(_kernel.analyse(position, True, math.inf, None).safe)
        if safe:
            if len(safe) <= 2 and rng.random() < MID_TURN_SHARE:
                seen.append(position.with_cell(safe[0], numbers[position.grid.index(safe[0])]))
            game.open(*safe)
            continue
        ranking = _kernel.rank(position, model, QUICK, math.inf)
        basis, (best, *others) = ranking.basis, ranking.clicks
        cell, value = best.cell, best.win
        rivals = [click for click in others if click.win > 0.95 * value]
        if rivals and rng.random() < EXPLORATION:
            cell = rng.choice(rivals).cell
        game.open(cell)
        after = position.with_cell(cell, numbers[position.grid.index(cell)])
        expected = 0.0 if game.exploded else _kernel.appraise(after, model).win
        if basis == _kernel.Basis.ENDGAME:
            stages.append((seen, value, 0.0, expected))
        elif basis in (_kernel.Basis.LOOKAHEAD, _kernel.Basis.COIN_FLIP):
            stages.append((seen, value, TRUST_IN_PLAY, expected))
        else:  # no value for the whole board was searched, so only the luck of the click is removed
            value = _kernel.appraise(position, model).win
            safety = 1 - _kernel.outcomes(position, *cell, math.inf).mine
            stages.append((seen, value, 1.0, 0.0 if game.exploded else value / safety))
        seen = [] if game.exploded else [after]

    worth = float(game.state == "won")
    found = [(position, worth) for position in seen]
    for positions, value, trust, expected in reversed(stages):
        worth = value + trust * (worth - expected)
        found += [(position, worth) for position in positions]
    return found
