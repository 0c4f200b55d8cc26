"""Input in Analyse does what was meant, and what was painted has a way back."""

from visitor import ONE_TWO_ONE, PHONE, down, pause, up

SAFE = "covered, proved safe, best click"


def test_paint_and_analyse(page):
    page.open()
    page.shows("#welcome", "Paste a screenshot")
    for name, value in {"rows": 2, "cols": 3, "mines": 2}.items():
        page.fill(f"#analyse [name={name}]", value)
    page.mouse(page.at((0, 0)), down(), page.at((0, 2)), up())
    page.click("Paint 2", (0, 1))
    page.says((1, 1), SAFE)
    page.says((1, 0), "covered, proved mine")
    page.shows("#status", "2 mines, 2 not yet flagged")
    assert page.text("#welcome") == ""

    page.click((0, 1))
    page.holds("1.1/.../")
    page.reload()
    page.click("Undo")
    page.holds("121/.../")


def test_a_digit_after_a_click_chooses_a_mode_and_a_drag_never_erases(page):
    page.open("#mines=2&board=.../.../")
    page.click((0, 0))
    page.type("2")
    page.click((0, 1))
    page.holds("12./.../")
    page.mouse(page.at((0, 1)), down(), page.at((1, 1)), page.at((1, 2)), up())
    page.holds("12./.22/")
    page.click("Why?", (1, 0))
    page.type("3")
    page.has("Paint 3", "it.ariaPressed", "true")
    page.holds("12./.22/")


def test_the_keyboard_paints_and_a_contradiction_is_marked(page):
    page.open(ONE_TWO_ONE)
    page.type("Down", "Down", "Right", "8")
    page.says((1, 1), "8, in conflict")
    page.type("Ctrl+z")
    page.says((1, 1), SAFE)
    page.type("Ctrl+y", "2")
    page.says((1, 1), "2.*")


def test_a_stroke_ends_when_the_board_shrinks_under_it(page):
    page.open()
    page.run("it.focus(); it.select()", "#analyse [name=rows]")
    page.type("3")  # takes effect when the field is left
    page.mouse(page.at((8, 4)), down())
    page.has("#analyse-grid", "it.children.length", 3)
    page.mouse(page.at((1, 1)), up())
    page.holds("........./" * 3)


def test_a_finger_paints_but_a_pinch_does_not(page):
    page.open("#mines=2&board=...../...../", PHONE)
    page.click("Paint 1")
    page.touch([page.at((1, 3)), down(), page.at((1, 4)), up()])
    page.holds("...../...11/")
    first = [page.at((0, 1)), down(), page.at((0, 2)), pause(), pause(), page.at((0, 3)), up()]
    second = [pause(), pause(), pause(), page.at((1, 0)), down(), pause(), up()]
    page.touch(first, second)
    page.says((0, 1), "covered.*")
    page.type("Ctrl+z")
    page.holds("...../...../")


def test_a_preset_is_undone_from_its_list(page):
    page.open(ONE_TWO_ONE)
    page.choose("#analyse [name=preset]", "expert")
    page.says((15, 29), "covered.*")
    page.type("Ctrl+z")
    page.holds("121/.../")
    page.fill("#analyse [name=cols]", 1)
    page.holds("1/./")
    page.type("Ctrl+z")
    page.holds("121/.../")


def survives_a_visit_to_play(page):
    page.open("#mines=2&board=.../.../")
    page.click((0, 0), "Play")
    page.shows("#message", "Click anywhere")
    page.back()
    page.shows("#status", "2 mines")
    page.click((0, 2), "Play")
    page.shows("#message", "Click anywhere")
    page.reload()
    page.click("Analyse")
    page.holds("1.1/.../")


def test_a_position_survives_play_then_back_or_reload(page):
    survives_a_visit_to_play(page)
    page.run("sessionStorage.clear()")  # as in a new tab
    page.driver.get(page.url)
    page.holds("1.1/.../")


def test_nothing_is_lost_with_storage_blocked(page):
    block = """
        for (const name of ["localStorage", "sessionStorage"]) {
            Object.defineProperty(window, name, { get() { throw new DOMException("denied"); } });
        }
    """
    with page.preloading(block):
        survives_a_visit_to_play(page)
        assert page.run("try { localStorage } catch { return 'blocked' }") == "blocked"
        page.click("Play", (4, 4))
        page.says((4, 4), "0")
        page.reload()
        page.says((4, 4), "0")
