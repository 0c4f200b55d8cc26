"""The routes of a recorded game: its review, each of its steps, and its replay file."""

import base64
from bisect import bisect_left
from collections.abc import Iterator
from operator import attrgetter

from mssolve.formats.replays import write_replay
from mssolve.model import Game
from mssolve.model.words import counted
from mssolve.render import summary
from mssolve.reviews.games import Review, review_moves, turns
from mssolve.reviews.waste import WastedClick, wasted_clicks
from mssolve.solver import analyse
from mssolve.web import limits, wording
from mssolve.web.fields import Document
from mssolve.web.job import Job
from mssolve.web.kept import KeptGame
from mssolve.web.playing import game_in, shown_lines


def _reviewable(job: Job) -> KeptGame:
    kept = game_in(job)
    kept.game.position.check_plain("a review or a replay file")
    return kept


def review_game(job: Job) -> Iterator[Document]:
    """All the steps with no verdicts; each again once it is judged, a loss first; the summary."""
    kept = _reviewable(job)
    recording, layout = kept.recording, kept.recording.layout
    size = f"{layout.rows}x{layout.cols} board, {counted(layout.mines, 'mine')}"
    played = [*turns(recording, Game(layout))]
    steps = [wording.unjudged_step(turn, len(played) - 1) for turn in played]
    steps.append(wording.last_step(kept.game.state, len(recording.moves)))
    wasted: dict[int, list[WastedClick]] = {}  # by the step that they lead up to
    for waste in wasted_clicks(recording):
        wasted.setdefault(bisect_left(played, waste.index, key=attrgetter("index")), []).append(
            waste
        )
    for at, own in wasted.items():
        steps[at]["waste"] = wording.waste_entry(own), [waste.move.cell for waste in own]
    yield {
        "title": f"{recording.player} · {size}" if recording.player else size,
        "steps": steps,
        "decisive": len(played) - 1 if kept.game.exploded else None,
    }
    moves = []
    for each in review_moves(recording, timeout=limits.MAX_REVIEW_SECONDS, progress=job.progress):
        moves.append(each)
        blame = played[each.number].has_lost and summary.chord_blame(kept.game, each.move)
        yield {"steps": {each.number: steps[each.number] | wording.judged_step(each, blame or "")}}
    judged = Review.of(recording, moves, kept.game)
    yield {
        "card": wording.review_card(judged, wasted),
        "decisive": judged.decisive and judged.decisive.number,
    }


def step(job: Job) -> Document:
    """The board before a move, with the odds that the player faced."""
    kept = _reviewable(job).before(job.fields.required("index", int))
    document = {"lines": shown_lines(kept.game), "over": kept.game.over}
    position, recording = kept.game.position, kept.recording
    if kept.game.over or recording.mode or (recording.rule and position.is_untouched):
        return document
    analysis = analyse(position, timeout=job.seconds_left, progress=job.progress)
    return document | wording.odds(analysis, None)


def replay_file(job: Job) -> Document:
    data = write_replay(_reviewable(job).recording)
    return {"name": "game.evf", "base64": base64.b64encode(data).decode()}
