"""All that the page can ask, behind one call that knows no transport."""

from collections.abc import Callable, Iterator

from mssolve import formats
from mssolve.formats.screenshot import MAX_PIXELS
from mssolve.model.errors import MssolveError
from mssolve.model.geometry import SHAPES
from mssolve.model.results import BACKENDS, STRATEGIES
from mssolve.model.rules import PRESETS
from mssolve.proofs.patterns import ADVICE
from mssolve.sat.installed import has_cpsat
from mssolve.watching.levels import OFFERS
from mssolve.web import (
    analysing,
    coaching,
    drawing,
    limits,
    playing,
    reviewing,
    transferring,
    watching,
)
from mssolve.web.fields import Document
from mssolve.web.job import Job
from mssolve.web.refusals import for_page


def _options(_job: Job) -> Document:
    return {
        "presets": {name: size._asdict() for name, size in PRESETS.items()},
        "shapes": SHAPES,
        "backends": [name for name in BACKENDS if name != "cpsat" or has_cpsat()],
        "strategies": ["strong", *(name for name in STRATEGIES[::-1] if name != "strong")],
        "read_formats": formats.READ_FORMATS,
        "write_formats": formats.POSITION_FORMATS,
        "patterns": [*ADVICE],
        "spoilers": [*OFFERS.items()],
        "max_cells": limits.MAX_PAGE_CELLS,
        "max_pixels": MAX_PIXELS,
        "max_file_bytes": limits.MAX_PAGE_BYTES,
    }


ROUTES: dict[str, Callable[[Job], Document | Iterator[Document]]] = {
    "options": _options,
    "plan": drawing.plan,
    "describe": analysing.describe,
    "analyse": analysing.analyse_position,
    "judge": analysing.judge_cell,
    "explain": analysing.explain_cell,
    "hint": analysing.give_hint,
    "import": transferring.import_file,
    "export": transferring.export_position,
    "game/view": playing.view,
    "game/move": playing.move,
    "game/solve": playing.solver_move,
    "game/judge": playing.judge_loss,
    "coach": coaching.coach,
    "coach/read": coaching.read_games,
    "drill/next": coaching.next_drill,
    "drill/mark": coaching.mark_drill,
    "watch": watching.see,
    "review": reviewing.review_game,
    "review/step": reviewing.step,
    "review/save": reviewing.replay_file,
}


def answer(route: str, job: Job) -> Iterator[Document]:
    """The answer's parts, each as it is done. Most have one. A failure is the last part."""
    try:
        parts = ROUTES[route](job)
        yield from [parts] if isinstance(parts, dict) else parts
    except (MssolveError, MemoryError) as failure:
        seconds = limits.MAX_REVIEW_SECONDS if route == "review" else limits.MAX_SECONDS
        yield for_page(failure, seconds)
