"""The routes of a game. The page sends the whole game each time; nothing is kept here."""

from zlib import crc32

from mssolve.model import COVERED, FLAG, Cell, Game, Move
from mssolve.model.errors import InputError
from mssolve.model.recording import KINDS
from mssolve.model.words import counted
from mssolve.render import summary
from mssolve.render.text.review import result_words
from mssolve.render.tiles import risk
from mssolve.reviews import Review, judge, review_moves
from mssolve.solver import advise, analyse
from mssolve.web import wording
from mssolve.web.drawing import labels
from mssolve.web.fields import Document
from mssolve.web.job import Job
from mssolve.web.kept import KeptGame
from mssolve.web.painted import lines_of

_MINE, _EXPLODED, _WRONG_FLAG = "M", "X", "W"


def game_in(job: Job) -> KeptGame:
    return KeptGame.read(job.fields.inner("game"))


def view(job: Job) -> Document:
    return _view(game_in(job))


def move(job: Job) -> Document:
    fields, kept = job.fields, game_in(job)
    cell = fields.cell(kept.recording.layout.grid)
    made = Move(fields.choice("kind", KINDS) or "open", cell, _clock(job))
    return _view(kept.after([made], job.deadline))


def judge_loss(job: Job) -> Document:
    """The verdict on the click that lost, which is the review's if the game can have one."""
    kept, seconds = game_in(job), job.seconds_left
    game, recording, title = kept.game, kept.recording, "Lost"
    if not game.exploded:
        raise InputError("this game is not lost")
    if game.position.is_plain:
        fatal = next(review_moves(recording, timeout=seconds, progress=job.progress))
        made, judgement = fatal.move, fatal.judgement
        title = result_words(Review.of(recording, [fatal], game)).capitalize()
    else:
        made, seen = recording.moves[-1], kept.before(-1).game.position
        judgement = judge(seen, game.exploded[0], timeout=seconds, progress=job.progress)
    return {
        "title": title,
        "cell": made.cell,
        "why": [summary.chord_blame(game, made), judgement and judgement.reason],
        "marks": {
            "played": [made.cell] * (made.kind == "chord"),
            "better": [judgement.better] if judgement and judgement.better else [],
        },
    }


def solver_move(job: Job) -> Document:
    kept = game_in(job)
    if kept.game.over:
        return _view(kept)
    position, rule = kept.game.position.facts, kept.recording.rule
    analysis = analyse(position, rule=rule, timeout=job.seconds_left, progress=job.progress)
    seen = kept.game.position
    mines = [cell for cell in sorted(analysis.certain_mines) if seen[cell] == COVERED]
    if kept.level and mines and not analysis.safe:  # which may uncover clues
        flags = [Move("flag", cell, _clock(job)) for cell in mines]
        note = f"It flagged {counted(len(mines), 'proved mine')}."
        return {**_view(kept.after(flags, job.deadline)), "note": note, "opened": mines}
    if analysis.safe and not position.is_untouched:
        cells = sorted(analysis.safe)
        note = f"It opened {counted(len(cells), 'cell')} that it had proved safe."
    else:
        advice = advise(analysis, rule=rule, timeout=job.seconds_to_finish)
        if advice is None:
            raise InputError("nothing is left to open")
        best = advice.best
        cells, note = [best.cell], f"It began at {best.cell}."
        if best.mine_probability:
            odds = risk(analysis, best.mine_probability)
            note = f"It had to guess, and chose {best.cell} at a risk of {odds}."
    moves = _moves_to_open(cells, kept.replayed(), _clock(job))
    return {**_view(kept.after(moves, job.deadline)), "note": note, "opened": cells}


def _clock(job: Job) -> float:
    return job.fields.optional("seconds", float) or 0.0


def _moves_to_open(cells: list[Cell], game: Game, seconds: float) -> list[Move]:
    """Flags come off first, and a cell that an earlier one opens takes no click."""
    position = game.position
    moves = [Move("flag", cell, seconds) for cell in cells if position[cell] == FLAG]
    game.play(*moves)
    for cell in cells:
        if game.position[cell] == COVERED:
            game.open(cell)
            moves.append(Move("open", cell, seconds))
    return moves


def _view(kept: KeptGame) -> Document:
    game, position = kept.game, kept.game.position
    return {
        "game": kept.document(),
        "deal": crc32(kept.recording.layout.cells) if kept.dealt else None,  # to spot repeats
        "state": game.state if kept.dealt else "ready",
        "lines": shown_lines(game, keeps_secret=bool(kept.level)),
        "mines_left": kept.mines_left,
        "about": None if position.is_plain else f"{summary.board_name(position)}.",
        "known": sorted(map(position.grid.place, position.known_mines)),
        "labels": labels(position),
        "clues": None if game.over else wording.clue_card(position),
    }


def shown_lines(game: Game, keeps_secret: bool = False) -> list[str]:
    """The position and, once the game is over, its mines and wrong flags.

    A lost level keeps them secret, since the player will try it again.
    """
    position = game.position
    if not game.over:
        return lines_of(position)
    shown = dict.fromkeys(position.find(FLAG), _WRONG_FLAG)
    for mine in game.layout.mine_cells():
        shown[mine] = "F" if game.state == "won" or mine in shown else _MINE
    if keeps_secret and game.exploded:
        shown.clear()
    rows, grid = [list(line) for line in lines_of(position)], position.grid
    for cell, symbol in (shown | dict.fromkeys(game.exploded, _EXPLODED)).items():
        row, col = grid.place(cell)
        rows[row][col] = symbol
    return ["".join(row) for row in rows]
