"""The page in a real browser. Every test also fails on a console error."""

import re

import pytest
from served import DESKTOP, PHONE, chromium, serving, visiting

from mssolve import Layout
from mssolve.web import match

ONE_TWO_ONE = "#mines=2&board=121/.../"
# A click at (0, 0) opens all but the last column, where the 1-2-1 proves the middle cell safe.
MINES = [(0, 4), (2, 4)]

SEND = """([kind, text, asFile]) => {
    const data = new DataTransfer();
    if (asFile) data.items.add(new File([new Uint8Array(text)], "board"));
    else data.setData("text/plain", text);
    const options = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
    document.body.dispatchEvent(new (kind === "drop" ? DragEvent : ClipboardEvent)(kind, options));
}"""
WATCH = """() => {
    const grid = document.getElementById("play-grid");
    window.touched = new Set();
    new MutationObserver((records) => records.forEach(({ target }) => touched.add(target.id)))
        .observe(grid, { subtree: true, childList: true, attributes: true });
}"""


def expect(target):
    from playwright.sync_api import expect  # only once the browser is known to be there

    return expect(target)


@pytest.fixture(scope="module")
def site():
    with chromium() as browser, serving() as url:
        yield browser, url


@pytest.fixture
def visit(site):
    with visiting(*site) as visit:
        yield visit


def cell(page, row, col):
    return page.locator(f'main:visible [aria-label^="row {row}, column {col}:"]')


def says(page, row, col, pattern):
    expect(cell(page, row, col)).to_have_attribute("aria-label", re.compile(f": {pattern}$"))


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def fill_size(page, **size):
    for name, value in size.items():
        page.locator(f"main:visible [name={name}]").fill(str(value))
        page.keyboard.press("Tab")


def centre(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def touch(page, kind, *locators):
    points = [centre(each) for each in locators]
    if not hasattr(page, "devtools"):
        page.devtools = page.context.new_cdp_session(page)
    page.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def test_paint_and_analyse(visit):
    page = visit()
    fill_size(page, rows=2, cols=3, mines=2)
    page.mouse.move(**centre(cell(page, 0, 0)))
    page.mouse.down()
    page.mouse.move(**centre(cell(page, 0, 2)))
    page.mouse.up()
    press(page, "Paint 2")
    cell(page, 0, 1).click()
    says(page, 1, 1, "covered, proved safe, best click")
    says(page, 1, 0, "covered, proved mine")
    expect(page.locator("#status")).to_have_text("2×3 · 2 mines · 2 unflagged")  # noqa: RUF001

    cell(page, 0, 1).click()
    says(page, 0, 1, "covered.*")
    press(page, "Undo")
    page.reload()
    says(page, 1, 1, "covered, proved safe, best click")
    assert page.url.endswith(ONE_TWO_ONE)


def test_a_stroke_ends_when_the_board_shrinks_under_it(visit):
    page = visit()
    page.locator("#analyse [name=rows]").fill("3")  # takes effect when the field is left
    page.mouse.move(**centre(cell(page, 8, 4)))
    page.mouse.down()
    expect(cell(page, 8, 4)).to_have_count(0)
    page.mouse.move(**centre(cell(page, 1, 1)))
    page.mouse.up()
    says(page, 1, 1, "covered.*")


def test_the_keyboard_paints_and_a_contradiction_is_marked(visit):
    page = visit(ONE_TWO_ONE)
    for key in "ArrowDown", "ArrowDown", "ArrowRight", "f":
        page.keyboard.press(key)
    says(page, 1, 1, "flag, in conflict")
    says(page, 0, 1, "2, in conflict")
    expect(page.locator("#status")).to_contain_text("1 unflagged")
    page.keyboard.press("Control+z")
    says(page, 1, 1, "covered, proved safe, best click")
    page.keyboard.press("Control+y")
    page.keyboard.press("2")
    says(page, 1, 1, "2")


def test_selecting_a_cell_explains_it(visit):
    page = visit(ONE_TWO_ONE)
    cell(page, 1, 0).click()
    expect(page.locator("#why")).to_contain_text("(1, 0) is a mine")
    says(page, 0, 1, "2, part of the reasoning")

    page.goto(page.url.replace(ONE_TWO_ONE, "#mines=1&board=1./../"))
    says(page, 1, 1, "covered.*33.3% chance of a mine")
    expect(cell(page, 1, 1)).to_have_text("33")
    cell(page, 1, 1).click()
    press(page, "Layout with a mine")
    says(page, 1, 1, "covered.*a mine in this example.*")


def test_the_chosen_back_end_and_strategy_are_sent(visit):
    page = visit(ONE_TWO_ONE)
    page.get_by_label("Strategy").select_option("heuristic")
    with page.expect_response(lambda answer: '"sat"' in answer.request.post_data) as sent:
        page.get_by_label("Back end").select_option("sat")
    assert sent.value.request.post_data_json["strategy"] == "heuristic"
    assert sent.value.json()["layouts"] == "1"


def test_the_card_gives_the_odds_and_calls_only_proved_cells_proved(visit):
    page = visit("#mines=1&board=1./1./")
    card, site = page.locator("#answer"), page.url.partition("#")[0]
    expect(card).to_contain_text("Its chance of a mine is 50.0%. Perfect play wins 50.0%.")
    page.goto(site + "#mines=10&board=1.211.1/2..2211/..3.210/..34.20/.....20/....210/")
    expect(card).to_contain_text("The safest click is (3, 1), at 22.2%.")
    page.goto(site + "#mines=1&board=1F/1./")
    says(page, 1, 1, "covered, safe if the flags are right, best click")
    expect(card).to_contain_text("0 proved safe")


def test_messages_name_the_controls_and_not_the_options_of_the_command_line(visit):
    page = visit("#mines=1&board=F./F./")
    site = page.url.partition("#")[0]
    expect(page.locator("#answer")).to_contain_text("add the flags to Mines")
    page.goto(site + "#mines=2&board=FF/F./")
    expect(page.locator("#answer")).to_contain_text("take it off")
    page.goto(site + "#board=1./1./")
    says(page, 1, 1, "covered")
    cell(page, 1, 1).click()
    expect(page.locator("#why")).to_contain_text("give it under Board")
    page.evaluate(SEND, ["paste", ".........\n" * 9, False])
    expect(page.locator("#source")).to_contain_text("the Mines field sets another")


def test_a_stale_answer_never_overwrites_a_newer_one(visit):
    page = visit(ONE_TWO_ONE)
    # The next answer is held back, and arrives even if the page has called its request off.
    page.evaluate("""() => {
        const real = fetch;
        window.fetch = async (path, options) => {
            window.fetch = real;
            const answer = await (await real(path, { ...options, signal: null })).json();
            await new Promise((resolve) => { window.release = resolve; });
            return { json: () => answer };
        };
    }""")
    press(page, "Paint 8")
    cell(page, 0, 0).click()
    while not page.evaluate("Boolean(window.release)"):
        page.wait_for_timeout(20)
    press(page, "Undo")
    says(page, 1, 1, "covered, proved safe, best click")
    page.evaluate("() => { release(); return new Promise(requestAnimationFrame); }")
    assert "Best click" in page.inner_text("#answer")


def test_import_by_paste_and_drop_then_export(visit):
    page = visit()
    page.evaluate(SEND, ["paste", "4x3x2\n001F\n002H\n001H", False])
    says(page, 1, 3, "covered, proved safe, best click")
    press(page, "Export")
    expect(page.get_by_label("Exported board")).to_have_value("mines: 2\n001F\n002.\n001.\n")
    with page.expect_download() as saved:
        press(page, "Save")
    assert saved.value.path().read_text() == "mines: 2\n001F\n002.\n001.\n"
    press(page, "Close")

    page.evaluate(SEND, ["drop", [5, 2, 0, 1, 3, 0], True])  # MBF, which is binary
    says(page, 1, 4, "covered.*10.0% chance of a mine")


def test_a_link_to_the_page_can_be_pasted(visit):
    page = visit()
    page.evaluate(SEND, ["paste", page.url.partition("#")[0] + ONE_TWO_ONE + "\n", False])
    says(page, 1, 1, "covered, proved safe, best click")


def test_an_imported_board_never_shows_the_advice_for_the_one_before(visit):
    page = visit(ONE_TWO_ONE)
    page.evaluate("""() => {
        const real = fetch;
        window.fetch = (path, sent) =>
            path === "api/analyse" ? new Promise(() => {}) : real(path, sent);
    }""")
    page.evaluate(SEND, ["paste", "mines: 1\n1.\n..", False])
    expect(page.locator("#answer")).to_contain_text("Analysing")


def test_bad_text_is_kept_named_and_never_markup(visit):
    page = visit(ONE_TWO_ONE)
    text = "1.\n<img src=x onerror=alert(1)>\n.."
    page.evaluate(SEND, ["paste", text, False])
    expect(page.locator("#import-error")).to_contain_text("Line 2")
    expect(page.locator("#import-text")).to_have_value(text)
    assert page.locator("img[onerror]").count() == 0
    assert page.url.endswith(ONE_TWO_ONE)
    page.fill("#import-text", "1 ?\n? ?")
    page.fill("#import-mines", "1")
    press(page, "Import board")
    says(page, 0, 1, "covered.*33.3%.*")


@pytest.fixture
def play(visit, monkeypatch):
    def play(device=DESKTOP):
        monkeypatch.setattr(match, "deal", lambda *_, **__: Layout.from_mines(3, 5, MINES))
        page = visit("#play", device)
        cell(page, 0, 0).click()
        says(page, 1, 3, "2")
        return page

    return play


def test_a_won_game_with_flags_and_a_chord(play):
    page = play()
    expect(page.get_by_role("timer")).not_to_have_text("0:00")
    page.evaluate(WATCH)
    cell(page, 0, 4).click(button="right")
    expect(page.locator("#counter")).to_have_text("1")
    cursor_moved = {"play-grid", "play-grid-0-0"}
    assert set(page.evaluate("[...touched]")) - cursor_moved == {"play-grid-0-4"}
    page.reload()
    says(page, 0, 4, "flag")
    cell(page, 0, 3).click()
    expect(page.locator("#message")).to_contain_text("You won")
    says(page, 2, 4, "flag")


def test_a_lost_game_is_reviewed(play):
    page = play()
    cell(page, 2, 4).click()
    expect(page.locator("#message")).to_contain_text("Lost: avoidable")
    says(page, 2, 4, "exploded mine")
    says(page, 0, 4, "mine")
    says(page, 1, 4, "covered, a better click")
    press(page, "Analyse that position")
    says(page, 2, 4, "covered, proved mine")


def test_the_hint_the_overlay_and_the_solver_ignore_a_wrong_flag(play):
    page = play()
    press(page, "Hint")
    press(page, "Where should I look?")
    expect(page.locator("#play .clue").first).to_be_visible()
    expect(page.locator("#message")).not_to_contain_text("(1, 4)")
    says(page, 1, 4, "covered")
    cell(page, 1, 4).click(button="right")
    press(page, "Probabilities")
    says(page, 1, 4, "flag, proved safe.*")
    press(page, "Let the solver move")
    expect(page.locator("#message")).to_contain_text("You won")


def test_the_overlay_says_why_it_is_empty_before_the_first_click(visit):
    page = visit("#play")
    press(page, "Probabilities")
    expect(page.locator("#odds")).to_contain_text("after the first click")
    press(page, "Probabilities")
    expect(page.locator("#odds")).to_be_hidden()


def test_touch_flags_opens_and_paints(play):
    page = play(PHONE)
    touch(page, "touchStart", cell(page, 0, 4))
    says(page, 0, 4, "flag")
    touch(page, "touchEnd")
    cell(page, 1, 4).tap()
    expect(page.locator("#message")).to_contain_text("You won")

    press(page, "Analyse")
    touch(page, "touchStart", cell(page, 0, 0))
    touch(page, "touchMove", cell(page, 4, 0))
    touch(page, "touchEnd")
    expect(page.locator("#analyse-grid .n1")).to_have_count(5)


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
@pytest.mark.parametrize("fragment", ["", "#play"], ids=["analyse", "play"])
def test_the_huge_board_fits_and_fits_again_on_resize(visit, device, fragment):
    page = visit(fragment, device)
    page.locator("main:visible [name=preset]").select_option("huge")
    cell(page, 23, 29).wait_for()
    width, height = device["viewport"].values()
    for room in (width, height), (height, width):
        page.set_viewport_size({"width": room[0], "height": room[1]})
        page.evaluate("""async () => {
            scrollTo(0, 0);
            for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
        }""")
        first, last = cell(page, 0, 0).bounding_box(), cell(page, 23, 29).bounding_box()
        tile = last["width"]
        assert first["width"] == first["height"] == last["height"] == tile
        assert min(first["x"], first["y"]) >= 0
        assert last["x"] + tile <= room[0]
        assert last["y"] + tile <= room[1]
        assert max(30 * tile / room[0], 24 * tile / room[1]) > 0.6
        assert page.evaluate("document.documentElement.scrollWidth") <= room[0]


def test_zoom_keeps_the_selected_cell_in_view(visit):
    page = visit("", PHONE)
    page.locator("main:visible [name=preset]").select_option("huge")
    cell(page, 20, 25).tap()
    press(page, "Zoom")
    expect(cell(page, 0, 0)).not_to_be_in_viewport()
    expect(cell(page, 20, 25)).to_be_in_viewport()


def test_the_theme_and_the_palette_change_colours_and_are_remembered(visit):
    page = visit(ONE_TWO_ONE)

    def colour():
        says(page, 1, 1, "covered, proved safe.*")
        return cell(page, 1, 1).evaluate("tile => getComputedStyle(tile).backgroundColor")

    colours = [colour()]
    press(page, "Display")
    page.get_by_label("Theme").select_option("dark")
    colours.append(colour())
    page.get_by_label("Colour-blind palette").check()
    colours.append(colour())
    page.reload()
    assert len(set(colours)) == 3
    assert colour() == colours[-1]
