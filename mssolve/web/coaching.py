"""The routes of the coach and its drills. The page keeps the games and the progress."""

import base64
from collections.abc import Iterator

from mssolve.coaching import Coaching, Drill, Drills
from mssolve.coaching.report import Tally
from mssolve.coaching.study import study
from mssolve.formats.recordings import read_replay
from mssolve.formats.replays import unbundle
from mssolve.model.errors import InputError, MssolveError
from mssolve.model.words import counted
from mssolve.render.pictures.drawing import to_svg
from mssolve.render.pictures.trend_chart import trend_chart
from mssolve.render.text import coaching as words
from mssolve.web import limits
from mssolve.web.fields import Document, Fields
from mssolve.web.job import Job
from mssolve.web.kept import KeptGame
from mssolve.web.painted import lines_of, position_in
from mssolve.web.wording import card, sentence


def read_games(job: Job) -> Document:
    """The body is a replay or a bundle of them. Each gives a `game` or an `error`."""

    def read(data: bytes) -> Document:
        try:
            return {"game": KeptGame(read_replay(data)).document()}
        except InputError as error:
            return {"error": sentence(error.headline)}

    return {"games": [*map(read, unbundle(job.body))]}


def coach(job: Job) -> Iterator[Document]:
    """`games` are by name, oldest first. A part follows each of them, and last comes the report."""
    tally, games = Tally(), job.fields.inner("games")
    for done, name in enumerate(job.fields.required("games", dict), 1):
        job.progress(0)
        try:
            tally.add(study(name, KeptGame.read(games.inner(name)).recording, limits.MAX_SECONDS))
        except MssolveError as error:
            yield {"failure": (name, sentence(error.headline))}
        yield {"done": done}
    if not (coaching := tally.coaching()).games:
        raise InputError("no game could be studied")
    yield _report(coaching)


def _report(coaching: Coaching) -> Document:
    chart, rows = trend_chart(coaching), words.pattern_rows(coaching.patterns)
    cards = [card("plain", "Your games", words.overview(coaching))]
    cards += map(_finding, words.findings(coaching))
    return {
        "cards": cards,
        "patterns": card("plain", "Patterns", ("table", *rows)) if coaching.patterns else None,
        "plot": f"data:image/svg+xml;base64,{base64.b64encode(to_svg(chart)).decode()}",
        "weaknesses": [pattern.name for pattern in coaching.weaknesses],
    }


def _finding(finding: words.Finding) -> Document:
    """A button's action is a `pattern` to practise, or a `move` in a `file`."""
    example, buttons = finding.example, list[object]()
    if example:
        place = {"file": example.file, "move": example.move}
        buttons.append(("button", "See it in Review", place))
    if finding.pattern:
        buttons.append(("button", "Practise it", {"pattern": finding.pattern}))
    caption = example and ("entry", "Example", words.caption(example))
    return card("best", finding.title, finding.text, caption, buttons and ("buttons", *buttons))


def next_drill(job: Job) -> Document:
    fields, drills = job.fields, _drills(job.fields)
    drills.weaknesses = fields.optional("weaknesses", list) or []  # by the latest report
    name, seed, position = drills.next(fields.optional("pattern", str), timeout=job.seconds_left)
    known, left = sorted(position.known_mines), counted(position.mines_left or 0, "mine")
    shown = {"lines": lines_of(position), "mines": position.mines, "known": known}
    task = f"It turns on {words.pattern_title(name)}. The flags are right, with {left} left."
    return {
        "drill": {"pattern": name, "seed": seed, **shown},
        "card": card("plain", "Open a safe cell", task),
        "records": _records(drills),
    }


def mark_drill(job: Job) -> Document:
    fields, drills, asked = job.fields, _drills(job.fields), job.fields.inner("drill")
    drill = Drill(asked.required("pattern", str), asked.required("seed", int), position_in(asked))
    cell = fields.cell(drill.position.grid)
    is_right, summary, proof, advice = drills.answer(drill, cell, fields.required("seconds", float))
    marks = {"safe": [proof.cell], "clue": proof.clues} if proof else {"safe": [cell]}
    why = (proof.summary, ("steps", *proof.steps), *proof.notes) if proof else ()
    return {
        "card": card("good" if is_right else "bad", summary, *why, advice),
        "marks": {"played": [cell], **marks},
        "records": _records(drills),
        "progress": drills.state,
    }


def _drills(fields: Fields) -> Drills:
    return Drills(fields.optional("progress", str))


def _records(drills: Drills) -> Document | None:
    rows = words.record_rows(drills.records)
    return card("plain", "Your progress", ("table", *rows)) if drills.records else None
