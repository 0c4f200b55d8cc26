"""The built site in Chromium, as a phone sees it: python -m benchmarks.site_speed DIR

The targets: 7 MB before the first answer; that answer in 3 s on a second visit; an expert
position's chances in 50 ms; a phone's screenshot in 3 s; under 400 MB. All is measured again with
the page's process running a quarter of the time, since Chromium's own throttle spares workers.
Linux only.
"""

import re
import sys
import time
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from itertools import islice
from pathlib import Path
from statistics import median
from threading import Event, Thread

import click
import psutil
from PIL import Image

from benchmarks.positions import played_positions
from tests.support.browsers import chromium
from tests.support.served import serving_files
from tests.support.visitor import ONE_TWO_ONE, Visitor, eventually
from training.screenshots import games, skins

TARGETS = {
    "MB before the first answer": 7,
    "s to the first answer, on a first visit over loopback": None,
    "s to it on a second visit": 3,
    "ms from asking for an expert position's chances to having them": 50,
    "ms from Undo to those chances on the board": None,
    "s from a visit's first screenshot to its answer": 3,
    "MB in the page's process, at most": 400,
}
PHONE, PHONE_PIXELS = (390, 720), (1170, 2532)
_RUN_SECONDS = 0.002
_NOTE_ANSWERS = """
window.answers = [];
new MutationObserver((changes) => {
    const isAnswer = ({ target }) => target.id === "analyse" && target.ariaBusy === "false";
    if (changes.some(isAnswer)) answers.push(performance.now());
}).observe(document, { subtree: true, attributeFilter: ["aria-busy"] });
"""
_TIMED = """
const [count, start] = [answers.length, (() => { %s })()];
return new Promise(function wait(done) {
    if (answers.length > count) done(answers[count] - start);
    else setTimeout(wait, 20, done);
});
"""
_UNDO = "const start = performance.now(); find('#undo').click(); return start;"
_ASK = """
const start = performance.now();
const { chances } = await post("analyse", { lines: arguments[1], mines: 99, quick: true });
return chances.length && performance.now() - start;
"""
_DROP = """
const dataTransfer = new DataTransfer();
dataTransfer.items.add(new File([Uint8Array.fromBase64(arguments[1])], "shot.png"));
document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
return performance.now();
"""


def renderers(page: Visitor) -> list[psutil.Process]:
    children = psutil.Process(page.driver.service.process.pid).children(recursive=True)
    return [child for child in children if "--type=renderer" in " ".join(child.cmdline())]


@contextmanager
def slowed(page: Visitor, times: int) -> Iterator[None]:
    def stutter() -> None:
        while times > 1 and not done.wait(_RUN_SECONDS):
            for signal in psutil.Process.suspend, psutil.Process.resume:
                for process in processes:
                    with suppress(psutil.NoSuchProcess):
                        signal(process)
                if signal is psutil.Process.suspend:
                    time.sleep(_RUN_SECONDS * (times - 1))

    done, processes = Event(), renderers(page)
    (thread := Thread(target=stutter)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def phone_screenshot() -> str:
    game = games.screenshot(1, skins.classic, size=(24, 16, 70), cell=64).image
    screen, file = Image.new("RGB", PHONE_PIXELS, "#202124"), BytesIO()
    screen.paste(game, ((screen.width - game.width) // 2, 300))
    screen.save(file, "PNG")
    return b64encode(file.getvalue()).decode()


def visit(page: Visitor) -> float:
    page.open(ONE_TWO_ONE, PHONE, afresh=True)
    return page.run("return answers[0]") / 1000


def expert_milliseconds(page: Visitor) -> tuple[float, float]:
    positions = [*islice(played_positions(10), 5, 205, 10)]
    asked = median(page.run_with_api(_ASK, position.lines()) for position in positions)
    for position in positions:
        address = f"#mines=99&board={'/'.join(position.lines())}/"
        page.run(_TIMED % f"location.hash = '{address}'")
    times = []
    for _ in positions[1:]:
        time.sleep(1.5)  # for the search for the best guess to end
        times.append(page.run(_TIMED % _UNDO))
    return asked, median(times)


def screenshot_seconds(page: Visitor, picture: str) -> float:
    visit(page)
    seconds = page.run(_TIMED % _DROP, None, picture) / 1000
    page.shows("#status", "24x16")
    return seconds


def peak_megabytes(process: psutil.Process) -> float:
    """Without the browser's own program, which all its processes share."""
    status = Path(f"/proc/{process.pid}/status").read_text()
    peak, shared = map(int, re.findall(r"(?:VmHWM|RssFile):\s*(\d+)", status))
    return (peak - shared) * 1024 / 1e6


def measured(site: Path, slowdown: int) -> list[float]:
    picture = phone_screenshot()
    with serving_files(site) as files, chromium("", optimises=True) as driver:
        page = Visitor(driver, files.url, None)
        driver.get(f"{files.url}licences.txt")  # so that the page's process exists
        files.asked.clear()
        with page.preloading(_NOTE_ANSWERS), slowed(page, slowdown):
            first = visit(page)
            asked = [site / name for name in files.asked if name != "/favicon.ico"]
            fetched = sum(file.stat().st_size for file in asked) / 1e6
            eventually(lambda: page.run("return !!navigator.serviceWorker.controller"))
            expert = expert_milliseconds(page)
            page.run(_TIMED % _DROP, None, picture)
            memory = max(map(peak_megabytes, renderers(page)))
            second = median(visit(page) for _ in range(5))
            screenshot = median(screenshot_seconds(page, picture) for _ in range(3))
    return [fetched, first, second, *expert, screenshot, memory]


@click.command(help=__doc__)
@click.argument("site", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(site: Path) -> None:
    rows = [*zip(TARGETS.items(), measured(site, 1), measured(site, 4), strict=True)]
    click.echo("   plain  slowed  target")
    for (name, most), plain, slow in rows:
        click.echo(f"{plain:8.2f}{slow:8.2f}{most or '':>8}  {name}")
    sys.exit(any(most and plain > most for (_, most), plain, _ in rows))


if __name__ == "__main__":
    main()
