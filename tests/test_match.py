import pytest

from mssolve import Advice, Candidate, InputError, parse
from mssolve.deadline import Deadline
from mssolve.rules import PRESETS, Size
from mssolve.solver import advise, analyse
from mssolve.web.match import Match
from mssolve.web.review import review


@pytest.mark.parametrize("cell", [(0, 0), (1, 2), (3, 3)])
def test_the_first_click_is_safe_on_the_fullest_board(cell):
    match = Match(Size(4, 4, 15), "classic", no_guess=False)
    match.click(cell, Deadline(30))
    assert match.view()["state"] == "won"


def test_too_many_mines_are_refused_before_the_first_click():
    with pytest.raises(InputError, match="0 to 7 mines if the first click opens an area"):
        Match(Size(4, 4, 8), "modern", no_guess=False)


def test_early_flags_stay_and_the_view_shows_no_mine():
    match = Match(PRESETS["expert"], "modern", no_guess=False)
    match.game.flag((0, 0))
    match.click((8, 8), Deadline(30))
    view = match.view()
    assert (view["lines"][0][0], view["lines"][8][8], view["mines_left"]) == ("F", "0", 98)
    assert set("".join(view["lines"])) <= set("012345678.F")


@pytest.mark.parametrize("rule", ["classic", "modern"])
def test_a_no_guess_board_clears_from_the_cell_that_was_clicked(rule):
    match = Match(PRESETS["expert"], rule, no_guess=True)
    match.click((3, 20), Deadline(30))
    while safe := analyse(match.evidence).safe:
        match.open(sorted(safe), Deadline(30))
    assert match.view()["state"] == "won"


@pytest.mark.parametrize(
    ("board", "mines", "cell", "verdict"),
    [
        ("121\n...", 2, (1, 0), "avoidable"),  # a proved mine
        (".1.0\n.1.0\n....", 1, (0, 0), "avoidable"),  # a guess while other cells are safe
        ("1.\n1.", 1, (0, 1), "bad-luck"),
        ("1.\n1.", 1, (1, 1), "bad-luck"),  # as good as the solver's own choice
    ],
)
def test_a_fatal_click_is_judged_on_what_could_be_known(board, mines, cell, verdict):
    before = analyse(parse(board, mines))
    assert review(before, advise(before), cell, Deadline(None)).verdict == verdict


@pytest.mark.parametrize(
    ("cell", "verdict", "words"),
    [
        ((0, 2), "bad-luck", "a sound choice"),
        ((0, 3), "bad-luck", "a sound choice"),
        ((0, 4), "worse-guess", "wins 90.0% as often"),
        ((2, 2), "bad-luck", "no safer"),
        ((1, 1), "worse-guess", "had a risk of 66.7%"),
    ],
)
def test_short_of_an_endgame_the_rating_decides_and_then_the_risk(cell, verdict, words):
    before = analyse(parse("2....\n" + ".....\n" * 4, 4))
    rated = [
        Candidate((0, col), before.sea_probability, rating=rating)
        for col, rating in [(2, 1.0), (3, 0.995), (4, 0.9)]
    ]
    judged = review(before, Advice(tuple(rated), rated[0], ""), cell, Deadline(None))
    assert judged.verdict == verdict
    assert words in judged.text


@pytest.mark.parametrize(
    ("cell", "verdict"), [((2, 1), "bad-luck"), ((1, 1), "worse-guess"), ((2, 2), "worse-guess")]
)
def test_in_an_endgame_a_click_that_the_advice_left_out_is_solved_too(cell, verdict):
    """All nine are equally risky. With a safe first click, an edge wins 24 of the 28 layouts."""
    before = analyse(parse("...\n...\n...", 2))
    best = Candidate((0, 1), 2 / 9, win_probability=24 / 36)
    assert review(before, Advice((best,), best, ""), cell, Deadline(None)).verdict == verdict
