"""Everything can be seen and reached, and stays where it is."""

import pytest
from visitor import CARELESS, DESKTOP, ONE_TWO_ONE, PHONE, PHONE_ON_ITS_SIDE, ZOOMED, eventually

CONTROLS = """
const within = arguments[1] ?? ":is(header, .setup, .stage)";
const all = document.querySelectorAll(`${within} :is(button, input, select)`);
const controls = [...all].filter((each) => each.checkVisibility());
"""
PLACES = (
    CONTROLS
    + """return controls.map((each) => {
    const { x, y } = each.getBoundingClientRect();
    return [each.id, Math.round(x + scrollX), Math.round(y + scrollY)];
});"""
)
OUT_OF_REACH = (
    CONTROLS
    + """return controls.filter((each) => {
    each.scrollIntoView({ block: "center" });
    const { x, y, width, height } = each.getBoundingClientRect();
    const top = document.elementFromPoint(x + width / 2, y + height / 2);
    const isOff = each.disabled || each.ariaDisabled === "true";
    return x < 0 || x + width > innerWidth || height < 24 || !(isOff || each.contains(top));
}).map((each) => each.id || each.textContent);"""
)
OPEN_SETUP = """
const opener = document.querySelector("main:not([hidden]) [popovertarget]");
opener?.click();
return !!opener;
"""
OVERHANG = "return document.documentElement.scrollWidth - innerWidth"


def test_no_answer_moves_a_control(page):
    for size in DESKTOP, PHONE:
        page.open(ONE_TWO_ONE, size)
        places = page.run(PLACES)
        page.click((1, 0))
        page.shows("#why", "Avoidable")
        assert page.run(PLACES) == places
        page.click("Paint 4", (0, 0))
        page.shows("#answer", "Contradiction")
        assert page.run(PLACES) == places


@pytest.mark.every_browser
def test_every_control_is_in_reach_on_every_screen(game):
    game.click((2, 4), "Review this game")
    game.shows("#summary", "Lost")
    for size in PHONE, PHONE_ON_ITS_SIDE, ZOOMED, (320, 568), (844, 390):
        game.resize(size)
        for screen in "analyse", "watch", "play", "review", "coach":
            game.run("it.click()", f"#to-{screen}")
            eventually(lambda: game.run(OUT_OF_REACH), lambda hidden: hidden == [])
            # The tiles are fitted to a new size just before the next paint.
            eventually(lambda: game.run(OVERHANG), lambda pixels: pixels <= 0)
            if game.run(OPEN_SETUP):
                assert game.run(OUT_OF_REACH, None, ":popover-open") == []


def test_at_200_per_cent_the_odds_are_readable_and_the_focus_is_in_view(page):
    page.open("", ZOOMED)
    page.click("Try an example")
    page.says((7, 18), "covered, .*6.1% chance of a mine")
    assert page.get((7, 18), "parseFloat(getComputedStyle(it).fontSize)") >= 11
    page.type(*["Down"] * 16, *["Right"] * 29)
    middle = "(({ x, y, width: w }) => [x + w / 2, y + w / 2])(it.getBoundingClientRect())"
    page.has((15, 29), f"document.elementFromPoint(...{middle}) === it", True)
    assert page.get((15, 29), "parseFloat(getComputedStyle(it).outlineWidth)") >= 2
    page.has("#analyse .frame", "getComputedStyle(it).outlineStyle", "solid")

    page.click("Zoom")
    page.has("#analyse .frame", "it.scrollWidth <= it.clientWidth", True)
    page.resize((1280, 800))
    page.has((15, 29), "it.offsetWidth === it.offsetHeight && it.offsetWidth > 24", True)


def test_the_theme_and_the_palette_change_colours_and_are_remembered(page):
    def colour():
        page.says((1, 1), "covered, proved safe.*")
        return page.get((1, 1), "getComputedStyle(it).backgroundColor")

    page.open(ONE_TWO_ONE)
    page.click("Settings")
    colours = []
    for theme in "light", "dark":
        page.choose("#theme", theme)
        colours.append(colour())
    page.click("#colour-blind")
    colours.append(colour())
    page.reload()
    assert len(set(colours)) == 3
    assert colour() == colours[-1]

    page.click("Settings", "#colour-blind", "#colour-blind")
    page.type("Tab", "Tab", "Tab")
    page.has("#settings", "it.checkVisibility()", False)
    page.send(CARELESS)
    shape = "[getComputedStyle(it).borderRadius, getComputedStyle(it, '::after').backgroundImage]"
    made, better = (
        eventually(lambda mark=mark: page.get(f"#review-grid .{mark}", shape))
        for mark in ("played", "better")
    )
    assert made[0] != better[0]
    assert "star" in better[1]
