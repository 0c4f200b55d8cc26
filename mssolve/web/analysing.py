"""The routes that answer questions on a position. None of them sees a layout."""

from mssolve import formats
from mssolve.model import Advice, Analysis, Position
from mssolve.model.geometry import SHAPES
from mssolve.model.position import given
from mssolve.model.results import BACKENDS, SEARCHING, STRATEGIES, Strategy
from mssolve.model.rules import RULES
from mssolve.proofs import explain, explanation_document, hint
from mssolve.render.documents.analysis import analysis_document
from mssolve.reviews import judge
from mssolve.solver import advise, analyse
from mssolve.web import limits, wording
from mssolve.web.fields import Document, Fields
from mssolve.web.job import Job
from mssolve.web.painted import as_mended, position_in, reading_in

API_KEYS = (
    *("board", "mines", "mines_left", "format", "symbols", "pick", "shape", "wrap"),
    *("ignore_flags", "trust_flags", "backend", "strategy", "rule"),
)


def analyse_text(job: Job) -> Document:
    """The public route, whose board is text in any format."""
    fields = job.fields
    fields.allow_only(*API_KEYS)
    text, settings = fields.required("board", str), reading_settings(fields)
    reading = formats.read(text, max_cells=limits.MAX_API_CELLS, **settings)
    if fields.optional("ignore_flags", bool):
        reading = reading.without_flags()
    position = given(reading.position, bool(fields.optional("trust_flags", bool)))
    analysis, strategy = _analysed(position, job), _strategy(job)
    advice = None if reading.lost else _advised(analysis, strategy, job)
    fatal = reading.judge_loss(job.seconds_to_finish)
    return analysis_document(analysis, advice, reading.lost, fatal)


def describe(job: Job) -> Document:
    """What can be said of a position's count and its edges without solving it."""
    position, mended = reading_in(job.fields).position, as_mended(job.fields)
    added = job.fields.optional("added", int) or 0
    return {
        "mines": position.mines,
        "left": None if position.mines is None else mended.evidence.mines_left,
        "status": wording.status(position, mended),
        "card": wording.count_card(mended, added),
        "clues": wording.clue_card(position),
    }


def analyse_position(job: Job) -> Document:
    """A `quick` answer does without the search of `strong`, and says if that is `pending`."""
    analysis, strategy = _analysed(position_in(job.fields), job), _strategy(job)
    if strategy == "efficient" and not saves_clicks(job.fields, analysis.position):
        strategy = "strong"
    is_quick = strategy in SEARCHING and bool(job.fields.optional("quick", bool))
    is_guess = not analysis.to_open and not analysis.is_finished
    pending = is_quick and is_guess and analysis.status != "estimate"
    if is_quick and strategy == "strong":
        strategy = "safest"
    advice = None if pending else _advised(analysis, strategy, job)
    card = wording.analysis_card(analysis, advice, pending)
    return {**wording.odds(analysis, advice), "card": card, "pending": pending}


def explain_cell(job: Job) -> Document:
    """With no cell, the easiest deduction, or the easiest `safe` cell."""
    fields, position = job.fields, position_in(job.fields)
    cell = None if fields.optional("row", int) is None else fields.cell(position.grid)
    safe_only, timeout = bool(fields.optional("safe", bool)), job.seconds_left
    answer = explain(position, cell, safe_only=safe_only, timeout=timeout, progress=job.progress)
    layouts = {"with_mine": answer.with_mine, "without_mine": answer.without_mine}
    mines = {key: layout and [*layout.mine_cells()] for key, layout in layouts.items()}
    return {**explanation_document(answer), **mines, "title": f"Why {answer.cell}?"}


def judge_cell(job: Job) -> Document:
    position = position_in(job.fields)
    cell = job.fields.cell(position.grid)
    judgement = judge(position, cell, timeout=job.seconds_left, progress=job.progress)
    return wording.verdict_card("", judgement)


def give_hint(job: Job) -> Document:
    position, where = position_in(job.fields), bool(job.fields.optional("where", bool))
    answer = hint(position, where=where, timeout=job.seconds_left, progress=job.progress)
    document = explanation_document(answer)
    if saves_clicks(job.fields, position):
        analysis = _analysed(position, job)
        advice = advise(analysis, "efficient", timeout=job.seconds_to_finish)
        document["clicks"] = advice and wording.next_clicks(analysis, advice)
    return document


def saves_clicks(fields: Fields, position: Position) -> bool:
    """The page's strategy is for every board, but `efficient` plays only on plain ones."""
    return fields.choice("strategy", STRATEGIES) == "efficient" and position.is_plain


def reading_settings(fields: Fields) -> Document:
    return {
        "mines": fields.optional("mines", int),
        "mines_left": fields.optional("mines_left", int),
        "format": fields.choice("format", formats.READ_FORMATS),
        "symbols": fields.optional("symbols", str),
        "pick": fields.optional("pick", int),
        "shape": fields.choice("shape", SHAPES),
        "wrap": fields.optional("wrap", bool),
    }


def _strategy(job: Job) -> Strategy:
    return job.fields.choice("strategy", STRATEGIES) or "strong"


def _analysed(position: Position, job: Job) -> Analysis:
    backend, rule = job.fields.choice("backend", BACKENDS), job.fields.choice("rule", RULES)
    return analyse(
        position,
        rule=rule,
        backend=backend or "auto",
        timeout=job.seconds_left,
        progress=job.progress,
    )


def _advised(analysis: Analysis, strategy: Strategy, job: Job) -> Advice | None:
    return advise(analysis, strategy, rule=analysis.rule, timeout=job.seconds_to_finish)
