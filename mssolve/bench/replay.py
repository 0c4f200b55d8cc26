"""One game of a match, stopped at a chosen turn."""

from mssolve.bench.play import Match, hash_moves, play
from mssolve.bench.results_file import ResultsFile
from mssolve.errors import InputError
from mssolve.game import Game
from mssolve.grid import Cell


def replay(source: Match | ResultsFile, number: int, turn: int = 1) -> Game:
    """The first player's game after `turn` turns; a negative `turn` counts back from the end."""
    match, saved = source, None
    if isinstance(match, ResultsFile):
        saved = next((each.results[0] for each in match.records() if each.game == number), None)
        if saved is None:
            raise InputError(f"{match.path} does not hold game {number}")
        match = match.match
    if saved and turn in (0, 1):  # these need no player, so they outlive it
        moves: list[tuple[Cell, ...]] = [(saved.start,)]
    else:
        match.check()
        _, turns = play(match, match.players[0], number)
        if saved and saved.moves != hash_moves(number, turns):
            raise InputError(
                f"{match.players[0]} no longer makes the saved moves of game {number}; "
                "only turns 0 and 1 can be shown"
            )
        moves = [decision.cells for decision in turns]
    game = Game(match.layout(number, moves[0][0]))
    for cells in moves[:turn]:
        game.open(*cells)
    return game
