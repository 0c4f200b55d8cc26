"""The routes of a game. The layout stays here; the page holds only the game's key."""

import secrets
from threading import Lock

from starlette.exceptions import HTTPException

from mssolve.board import Position
from mssolve.errors import InputError
from mssolve.explanation import Hint, explanation_document, hint
from mssolve.render.document import analysis_document
from mssolve.render.tiles import risk
from mssolve.results import Advice, Analysis
from mssolve.rules import RULES, Size
from mssolve.solver import advise, analyse
from mssolve.web import limits
from mssolve.web.match import Match
from mssolve.web.review import review
from mssolve.web.work import Document, Job
from mssolve.words import counted


class Matches:
    """The games in play. Past the limit, the one left alone for longest is dropped."""

    def __init__(self) -> None:
        self._by_key: dict[str, Match] = {}
        self._lock = Lock()

    def new(self, job: Job) -> Document:
        fields = job.fields
        size = Size(*(fields.required(key, int) for key in Size._fields))
        limits.check_cells(size.rows, size.cols, limits.MAX_PAGE_CELLS)
        rule = fields.choice("rule", RULES) or "classic"
        match = Match(size, rule, bool(fields.optional("no_guess", bool)))
        key = secrets.token_urlsafe()
        with self._lock:
            self._by_key[key] = match
            if len(self._by_key) > limits.MAX_GAMES:
                del self._by_key[next(iter(self._by_key))]
        return {"game": key, **match.view()}

    def view(self, job: Job) -> Document:
        match = self._find(job)
        with match.lock:
            return match.view()

    def click(self, job: Job) -> Document:
        match = self._find(job)
        with match.lock:
            match.click(job.fields.cell(), job.deadline)
            return match.view()

    def flag(self, job: Job) -> Document:
        match = self._find(job)
        with match.lock:
            match.game.flag(job.fields.cell())
            return match.view()

    def solve(self, job: Job) -> Document:
        match = self._find(job)
        with match.lock:
            if match.game.over:
                return match.view()
            analysis = _analysis(match.evidence, job)
            if analysis.safe and match.started:
                cells = sorted(analysis.safe)
                note = f"It opened {counted(len(cells), 'cell')} that it had proved safe."
            else:
                best = _advice(analysis, match, job).best
                cells, note = [best.cell], f"It began at {best.cell}."
                if best.mine_probability:
                    odds = risk(analysis, best.mine_probability)
                    note = f"It had to guess, and chose {best.cell} at a risk of {odds}."
            match.open(cells, job.deadline)
            return {**match.view(), "note": note, "opened": cells}

    def hint(self, job: Job) -> Document:
        match = self._find(job)
        if not match.started:
            return explanation_document(Hint(True, "Start anywhere: the first click is safe."))
        where = bool(job.fields.optional("where", bool))
        answer = hint(match.evidence, where=where, timeout=job.seconds_left, progress=job.progress)
        return explanation_document(answer)

    def odds(self, job: Job) -> Document:
        match = self._find(job)
        analysis = _analysis(match.evidence, job)
        wanted = job.fields.optional("advise", bool)
        return analysis_document(analysis, _advice(analysis, match, job) if wanted else None)

    def review(self, job: Job) -> Document:
        match = self._find(job)
        if not match.game.exploded:
            raise InputError("only a lost game has a click to review")
        before = _analysis(match.before_last_move, job)
        advice = _advice(before, match, job)
        judged = review(before, advice, match.game.exploded[0], job.deadline)
        return {**judged._asdict(), "before": before.position.lines()}

    def _find(self, job: Job) -> Match:
        key = job.fields.required("game", str)
        with self._lock:
            if key not in self._by_key:
                raise HTTPException(404, "the server no longer has this game: start a new one")
            self._by_key[key] = match = self._by_key.pop(key)
        return match


def _analysis(position: Position, job: Job) -> Analysis:
    return analyse(position, timeout=job.seconds_left, progress=job.progress)


def _advice(analysis: Analysis, match: Match, job: Job) -> Advice:
    advice = advise(analysis, rule=match.rule, timeout=job.seconds_to_finish)
    if advice is None:
        raise InputError("nothing is left to open")
    return advice
