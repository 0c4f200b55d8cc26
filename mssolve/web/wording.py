"""What the page says, in the library's words where it has them. The page only places them.

A card has a tone, a title, perhaps a badge, and parts. A part is a paragraph, or a kind followed by
its contents, as in `("quiet", text)`. The kinds are those of `answers/cards.js`.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache

from mssolve.formats import Reading
from mssolve.model import COVERED, Advice, Analysis, Cell, Move, Position
from mssolve.model.errors import Remedy
from mssolve.model.geometry import GAP
from mssolve.model.rules import total_remedies
from mssolve.model.words import counted, listing, percent
from mssolve.render import clues, summary
from mssolve.render.text.review import WASTES, luck_words, result_words, time_words
from mssolve.render.tiles import Tile, risk
from mssolve.reviews import Judgement, Review, ReviewedMove
from mssolve.reviews.games import Turn
from mssolve.reviews.waste import WastedClick
from mssolve.web.fields import Document

_MOST_CLUES = 200
_MOST_WASTEFUL = 6


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + "." * bool(re.fullmatch(r".*[\w)%]", text))


def worded(remedies: Iterable[Remedy]) -> list[Document]:
    return [each._replace(advice=sentence(each.advice))._asdict() for each in remedies]


def card(tone: str, title: str, *parts: object, badge: object = None) -> Document:
    return {"tone": tone, "title": title, "badge": badge, "parts": [*filter(None, parts)]}


def status(position: Position, mended: Reading) -> str:
    is_blank = position.cells.count(COVERED) == len(position.cells) and not position.unsure
    if is_blank and position.is_plain:
        return "Paste a screenshot, drop a file, or paint."
    if position.mines is None or not (mended.stated and mended.stated.is_left):
        return summary.headline(position)
    left = mended.stated.mines
    total, flags = counted(position.mines, "mine"), counted(position.mines - left, "flag")
    return f"{summary.board_name(position)}, {total}: {left} left and {flags}"


def count_card(mended: Reading, added: int) -> Document | None:
    """Why no total is in use, if none is. Each button has the keys that it changes."""
    position, count = mended.position, mended.stated

    def total(label: str, mines: object) -> object:
        return "button", label, {"mines": mines, "left": None, "added": 0}

    if edges := sorted(position.unsure_edges):
        each = [
            ("button", f"It ends at the {side}", {"edges": [e for e in edges if e != side]})
            for side in edges * (len(edges) > 1)
        ]
        ends: object = "button", "The board ends here", {"edges": []}
        why = f"{summary.doubt(position)} Until you say, no total or counter is used."
        return card("doubt", "Is this the whole board?", why, ("buttons", ends, *each))
    if count and position.mines is None:
        why = "A cell in doubt may be a flag, so the counter gives no total yet."
        return card("doubt", "The counter waits", f"{why} Say what those cells show.")
    if count and position.mines is not None and added:
        before = position.mines - added
        mend = "button", f"I mended them: it still says {count.mines}", {"added": 0}
        buttons = "buttons", mend, total(f"I played on: the total is still {before}", before)
        why = "The flags have changed since the counter was read. Until you say, no total is used."
        return card("doubt", "Has the counter moved?", why, buttons)
    for advice, _, mines in total_remedies(position):
        why = "Give the total, or the number left on the game's counter."
        if mines is None:
            return card("plain", "How many mines?", why)
        offer = "buttons", total(f"Use {mines} mines", mines)
        return card("plain", "How many mines?", why, offer, ("quiet", f"That {advice}."))
    return None


def clue_card(position: Position) -> Document | None:
    """The further clues that count a covered cell. A clue's action is the cells that it counts."""
    if not position.clues:
        return None
    live = [at for at, clue in enumerate(position.clues) if clues.still_open(position, clue)[1]]
    live.sort(key=lambda at: clues.is_placed(position, position.clues[at]))
    entries = [
        (
            clues.sentence(position, at, 0 if position.clues[at].colour else 12),
            position.clues[at].colour,
            [position.grid.cell(index) for index in position.clues[at].cells if index != GAP],
        )
        for at in live[:_MOST_CLUES]
    ]
    more = [f"{len(live) - len(entries):,} more are not listed"] * (len(live) > len(entries))
    use = "Choose one to see its cells" if live else "No clue counts a covered cell"
    keys = ". ".join([use, *clues.run_keys(position), *more])
    return card("plain", "Clues", ("quiet", f"{keys}."), ("clues", *entries))


def odds(analysis: Analysis, advice: Advice | None) -> Document:
    """The marks on the board, and each undecided cell's heat, figure and spoken chance."""

    @cache
    def shown(chance: float | None) -> tuple[str, str, str] | None:
        if not chance or chance == 1:
            return None
        spoken = f"{risk(analysis, chance)} chance of a mine"
        return f"{chance:.3f}", Tile("chance", chance).whole_percent, spoken

    marks = {
        "safe": analysis.safe,
        "certain": analysis.certain_mines,
        "wrong": analysis.wrong_flags,
        "unproved": analysis.unproved_flags - analysis.wrong_flags,
        "resting": analysis.safe_if_flags_hold,
        "leaning": analysis.mines_if_flags_hold,
    }
    return {
        "marks": {name: sorted(cells) for name, cells in marks.items()} | advised_marks(advice),
        "chances": [[*map(shown, row)] for row in analysis.rows],
    }


def next_clicks(analysis: Analysis, advice: Advice) -> Document:
    _, words = next(summary.recommendation(analysis, advice))
    return {"words": sentence(words), "marks": advised_marks(advice)}


def advised_marks(advice: Advice | None) -> dict[str, list[Cell]]:
    if advice and advice.clicks:
        *flags, last = (move.cell for move in advice.clicks)
        return {"best": [last], "flagging": flags}
    return {"best": [advice.best.cell] if advice else []}


def analysis_card(analysis: Analysis, advice: Advice | None, pending: bool) -> Document:
    title = "Looking for the best guess…" if pending else "Nothing is left to open"
    if analysis.position.unsure and not pending:
        title = "First settle what is in doubt"
    if advice:
        title = "Next clicks" if advice.clicks else f"Best click: {advice.best.cell}"
    estimates = {
        "no-total": "With no total, the percentages are estimates.",
        "estimate": "Too tangled to count: the percentages are estimates.",
    }
    table = summary.candidate_rows(analysis, advice) if advice else []
    safe = "safe", f"{len(analysis.safe):,} proved safe"
    mines = "certain", counted(len(analysis.certain_mines), "proved mine")
    return card(
        "best",
        title,
        *(_advice(analysis, advice) if advice else ()),
        estimates.get(analysis.status),
        *_flags(analysis),
        table and ("table", *table),
        ("legend", safe, mines),
        ("scale", "0%", "100%"),
    )


def _advice(analysis: Analysis, advice: Advice) -> Iterator[object]:
    (_, click), (_, why), *others = summary.recommendation(analysis, advice)
    if advice.clicks:
        yield sentence(click)
    yield sentence(why)
    if advice.best.mine_probability and not advice.clicks:
        yield sentence(click.removeprefix(f"{advice.best.cell}, "))
    for label, text in others:
        yield ("entry", label, f"{text}.") if label else text.partition("; --")[0]


def _flags(analysis: Analysis) -> Iterator[object]:
    def listed(cells: frozenset[Cell]) -> str:
        return listing([str(cell) for cell in sorted(cells)], limit=8)

    if wrong := analysis.wrong_flags:
        yield "entry", "Wrong flags, struck out", f"{listed(wrong)}: proved safe."
    if unproved := analysis.unproved_flags - wrong:
        follows = bool(analysis.safe_if_flags_hold or analysis.mines_if_flags_hold)
        yield "entry", "Unproved flags, dashed", f"{listed(unproved)}."
        yield (
            "entry",
            "If flags hold" + ", dotted" * follows,
            f"{summary.if_flags_hold(analysis, listed)}.",
        )


def _badge(judgement: Judgement | None) -> object:
    verdict = judgement.verdict if judgement else "unknown"
    names = {"first": "First click", "unknown": "No verdict"}
    return "badge", verdict, names.get(verdict, verdict.replace("-", " ").capitalize())


def verdict_card(title: str, judgement: Judgement | None, blame: str = "") -> Document:
    """A dash stands for what is not known, so that the row of figures keeps its shape."""
    if not judgement:
        return card("plain", title, "A guess has no odds where mines move.", badge=_badge(None))
    win, rating = judgement.win_probability, judgement.rating
    figures = (
        ("Risk", percent(judgement.mine_probability)),
        ("Win vs best" + " (est.)" * (win is None), "-" if rating is None else f"{rating:.3f}"),
        ("Win", "-" if win is None else percent(win)),
        ("Better", str(judgement.better or "-")),
    )
    reason = f"{blame} {judgement.reason}".strip()
    return card("plain", title, ("figures", *figures), reason, badge=_badge(judgement))


def review_card(review: Review, wasted: dict[int, list[WastedClick]]) -> Document:
    """A button's action is the number of its move."""
    speed, efficiency = review.bbbv_per_second, review.efficiency
    figures = (
        ("Time", time_words(review.seconds)),
        ("3BV", f"{review.bbbv_solved}/" * (review.state != "won") + str(review.bbbv)),
        ("3BV/s", "-" if speed is None else f"{speed:.2f}"),
        ("Clicks", str(sum(review.clicks))),
        ("Efficiency", "-" if efficiency is None else f"{efficiency:.0%}"),
    )
    risks = [
        (
            ("button", f"Move {each.number}", each.number),
            time_words(each.move.seconds),
            percent(each.risk),
            _badge(each.judgement),
        )
        for each in review.risks
    ]
    return card(
        {"won": "good", "lost": "bad"}.get(review.state, "plain"),
        result_words(review).capitalize(),
        ("figures", *figures),
        ("entry", "Luck", f"{luck_words(review)}."),
        risks and ("table", ("Guesses", "Time", "Risk", "Verdict"), *risks),
        *_waste(wasted, len(review.moves)),
    )


def _waste(wasted: dict[int, list[WastedClick]], end: int) -> Iterator[object]:
    """All of it by cause, and the steps that have the most."""
    if wasted:
        yield waste_entry([each for step in wasted.values() for each in step])
        totals = Counter({step: sum(each.clicks for each in own) for step, own in wasted.items()})
        worst = sorted(totals.most_common(_MOST_WASTEFUL))
        rows = [
            (("button", f"Move {step}" if step < end else "The end", step), str(clicks))
            for step, clicks in worst
        ]
        yield "table", ("Most waste", "Clicks"), *rows


def waste_entry(wasted: list[WastedClick]) -> object:
    totals = {cause: sum(w.clicks for w in wasted if w.cause == cause) for cause in WASTES}
    causes = (f"{clicks:,} {WASTES[cause]}" for cause, clicks in totals.items() if clicks)
    return "entry", "Wasted clicks", f"{'; '.join(causes)}."


def _move_title(move: Move) -> str:
    return f"{move.kind.replace('open', 'click').capitalize()} on {move.cell}"


def unjudged_step(turn: Turn, last: int) -> Document:
    """A review has a step before each move that opened something, and one for the end."""
    return {
        "index": turn.index,  # among all the moves, flags included
        "name": f"Move {turn.number} of {last}",
        "card": card("plain", _move_title(turn.move), badge=("badge", "unknown", "Judging…")),
        "marks": {"played": [turn.move.cell]},
    }


def judged_step(each: ReviewedMove, blame: str) -> Document:
    """A risk has a `pin` on the timeline."""
    judgement = each.judgement
    label = f"Move {each.number}: {each.verdict}, at a risk of {percent(each.risk)}"
    better = [judgement.better] if judgement and judgement.better else []
    return {
        "card": verdict_card(_move_title(each.move), judgement, blame),
        "marks": {"played": [each.move.cell], "better": better},
        "pin": (each.verdict, label) if each.risk else None,
    }


def last_step(state: str, index: int) -> Document:
    how = {
        "won": "Every cell without a mine is open.",
        "lost": "This is where the mines were. No verdict uses that: the player could not know.",
    }.get(state, "The recording stops here, with the game still open.")
    return {"name": "The end", "card": card("plain", "The end", how), "marks": {}, "index": index}
