"""What Analyse says is so, and is about the position on the board."""

from visitor import ONE_TWO_ONE, RIGHT, eventually

from mssolve import analyse
from mssolve.web import analysing

HOLD_NEXT_ANALYSIS = """
if (route === "analyse" && !window.release) await new Promise((done) => window.release = done);
"""


def test_a_selected_cell_gets_its_explanation_and_its_verdict(page):
    page.open(ONE_TWO_ONE)
    page.click((1, 0))
    page.shows("#why", "(1, 0) is a mine")
    page.shows("#why", "Avoidable")
    page.says((0, 1), "2, part of the reasoning")

    page.open("#mines=2&board=.../.../.../")
    page.click((1, 1), button=RIGHT)
    page.shows("#why", "Worse guess")
    page.click((0, 1), button=RIGHT)
    page.shows("#why", "Best guess")
    page.shows("#why .figures", "Risk\n22.2%\nWin vs best\n1.000\nWin\n66.7%")
    page.click("Layout with a mine")
    page.says((0, 1), "covered.*a mine in this example.*")


def test_a_wrong_total_is_pointed_at_and_remedies_are_controls(page):
    total = "#analyse [name=mines]"
    page.open("#mines=1&board=121/.../")
    page.has(total, "it.ariaInvalid", "true")
    page.click("Change the total")
    page.type("2", "Tab")
    page.has(total, "it.ariaInvalid", "false")

    page.open("#mines=1&board=F2F./")
    page.shows("#answer", "Contradiction")
    assert "--" not in page.text("#answer")
    page.click("Take 1 as the counter")
    page.shows("#status", "3 mines")


def test_the_chosen_strategy_and_back_end_answer(page, monkeypatch):
    page.open("#mines=1&board=1./1./")
    page.shows("#answer", "50.0% chance of a mine; perfect play wins 50.0%.")
    backends = []

    def spy(position, *, backend, **settings):
        backends.append(backend)
        return analyse(position, backend=backend, **settings)

    monkeypatch.setattr(analysing, "analyse", spy)
    page.click("Settings")
    page.choose("#backend", "sat")
    eventually(lambda: "sat" in backends)
    page.choose("#strategy", "heuristic")
    page.shows("#answer", "Judged by the numbers beside it alone")


def test_no_answer_outlives_its_position(page):
    page.open(ONE_TWO_ONE)
    page.click((1, 0))
    page.shows("#why", "is a mine")
    page.intercept(HOLD_NEXT_ANALYSIS)
    page.click("Paint 8", (0, 0))
    page.shows("#answer", "Analysing")
    page.says((1, 1), "covered")
    assert page.text("#why") == ""

    eventually(lambda: page.run("return !!window.release"))
    page.click("Undo")
    page.shows("#answer", "Best click")
    page.run("release(); return new Promise((done) => setTimeout(done))")
    assert "Best click" in page.text("#answer")
