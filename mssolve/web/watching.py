"""The route that watches a game. The page keeps what the watcher knows; nobody keeps a frame."""

from dataclasses import replace

from mssolve.model.errors import InputError
from mssolve.render import summary
from mssolve.watching.answer import Answer
from mssolve.watching.levels import LEVELS, Level
from mssolve.watching.telling import MEANINGS, Mark, tell
from mssolve.web import wording
from mssolve.web.analysing import saves_clicks
from mssolve.web.fields import Document, Fields
from mssolve.web.job import Job
from mssolve.web.painted import lines_of

_LOOKS: dict[Mark, str] = {
    "clue": "clue", "safe": "safe", "mine": "certain", "guess": "best", "fatal": "played",
}  # fmt: skip


def see(job: Job) -> Document:
    """The body is a line of JSON, and then the frame's RGBA pixels.

    If the page says that it has `shown` this very answer, it is not worded again.
    """
    from PIL import Image  # these two would slow the server's start

    from mssolve.watching.watcher import Watcher

    head, _, pixels = job.body.partition(b"\n")
    fields = Fields.parse(head)
    width, height = fields.required("width", int), fields.required("height", int)
    if min(width, height) < 1 or len(pixels) != 4 * width * height:
        raise InputError(f"this is no frame of {width}x{height} pixels")
    state, level = fields.optional("watcher", dict), fields.choice("level", LEVELS) or LEVELS[0]
    watcher = Watcher.from_json(state) if state else Watcher()
    watcher.mines = fields.optional("mines", int)
    answer = watcher.see(Image.frombytes("RGB", (width, height), pixels, "raw", "RGBX"))
    if answer.position and saves_clicks(fields, answer.position):
        answer = replace(answer, strategy="efficient", told={})
    shown = f"{level} {answer.strategy} {answer.state} {answer.fatal_cell} {answer.position}"
    return {
        "watcher": watcher.to_json(),
        "focus": watcher.focus,
        "box": answer.box,
        "shown": shown,
        "told": None if shown == fields.optional("shown", str) else _told(answer, level),
    }


def _told(answer: Answer, level: Level) -> Document:
    told, analysis = tell(answer, level), answer.analysis
    marks = {look: [c for c, each in told.marks if each == mark] for mark, look in _LOOKS.items()}
    keys = [(look, MEANINGS[mark]) for mark, look in _LOOKS.items() if marks[look]]
    details: list[object] = [*told.details]
    if told.clicks and level != "why" and analysis and answer.advice:
        clicks = wording.next_clicks(analysis, answer.advice)
        details, marks = [("entry", "Next clicks", clicks["words"])], marks | clicks["marks"]
        keys = [key for key in keys if key[0] != "best"] + [("best", "click here")]
    tone = {"won": "good", "lost": "bad", "playing": "best"}.get(answer.state, "plain")
    return {
        "card": wording.card(tone, told.headline, *details, keys and ("legend", *keys)),
        "remedies": wording.worded(answer.remedies),
        "status": analysis and summary.headline(analysis.position),
        "lines": analysis and lines_of(analysis.position),
        "odds": wording.odds(analysis, None) if analysis and told.shows_chances else None,
        "marks": marks,
    }
