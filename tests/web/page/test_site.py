"""What only the site does: load its solver, share one worker, work offline and update itself."""

import json
import re
import shutil
from base64 import b64encode
from io import BytesIO
from threading import Event

import pytest
from PIL import Image
from places import ROOT
from served import serving_files
from visitor import ONE_TWO_ONE, eventually

pytestmark = pytest.mark.on_site
SCREENSHOT = (ROOT / "boards/screenshot.png").read_bytes()
ENDLESS = {"lines": ["." * 41, ".3" * 20 + "."] * 20 + ["." * 41], "mines": 450, "backend": "sat"}
SHARE = """
const made = (tag, properties) => Object.assign(document.createElement(tag), properties);
const shared = new DataTransfer();
shared.items.add(new File([Uint8Array.fromBase64(arguments[1])], "shot.png"));
const form = made("form", { action: "share", method: "POST", enctype: "multipart/form-data" });
form.append(made("input", { type: "file", name: "files", files: shared.files }));
document.body.appendChild(form).submit();
"""


@pytest.fixture
def files(site):
    """A server on a port of its own, so that the browser comes to it for the first time."""
    with serving_files(site) as server:
        yield server


def installed(page):
    eventually(lambda: page.run("return !!navigator.serviceWorker.controller"))


def folders_used(page):
    names = page.run("return performance.getEntriesByType('resource').map((each) => each.name)")
    return set(re.findall(r"page-\w+", " ".join(names)))


def test_the_board_is_painted_while_the_solver_loads_and_little_is_fetched(page, files):
    go_on = Event()
    files.allows = lambda name: not name.startswith("packs/mssolve") or go_on.wait(30)
    page.driver.get(files.url)
    page.shows("#loading", " MB")
    page.click("Paint 1", (0, 0))
    page.says((0, 0), "1")
    assert "Analysing" in page.text("#answer")
    files.allows = lambda name: name != "service-worker.js" and go_on.wait(30)
    go_on.set()
    page.shows("#answer", "Best click")
    assert page.text("#loading") == ""
    fetched = [files.folder / name for name in files.asked]
    assert sum(file.stat().st_size for file in fetched if file.exists()) < 7e6
    assert page.get("#backend", "[...it.options].map((each) => each.value)") == ["auto", "sat"]


def test_a_link_and_the_offline_copy_outlast_failed_downloads_and_a_lost_cache(page, files):
    files.allows = lambda name: not name.startswith("packs/pyodide")
    page.driver.get(files.url + ONE_TWO_ONE)
    page.shows("#start", "could not be fetched")
    page.click("Analyse")
    files.allows = lambda name: not name.startswith("packs/pictures")
    page.click("Try again")
    page.shows("#answer", "Best click: (1, 1)")

    eventually(lambda: [name for name in files.asked if name.startswith("packs/pictures")])
    files.allows = lambda name: True
    installed(page)
    page.run("return caches.keys().then(([name]) => caches.delete(name))")
    page.reload()
    kept = "return caches.keys().then(([name]) => caches.open(name)).then((each) => each.keys())"
    everything = len([*files.folder.glob("pa*/**/*.*")])
    eventually(lambda: page.run(f"{kept}.then(({{ length }}) => length)"), everything.__eq__)


@pytest.mark.every_browser
def test_after_one_visit_it_reads_a_shared_picture_offline(page, files):
    page.open(url=files.url)
    installed(page)
    files.asked, files.allows = [], lambda name: False
    page.run(SHARE, None, b64encode(SCREENSHOT).decode())
    page.shows("#status", "50 mines")
    page.shows("#answer", "proved safe")
    assert set(files.asked) <= {"service-worker.js"}
    assert page.run("return caches.keys()") == [f"mssolve {files.url} {folders_used(page).pop()}/"]


def test_an_update_comes_whole_or_not_at_all_and_keeps_the_board(page, files, tmp_path):
    def update():
        """Returns how the new service worker ended."""
        return page.run(
            """return navigator.serviceWorker.ready.then((own) => own.update()).then(
                ({ installing }) => new Promise((done) => installing.onstatechange = () =>
                    /activated|redundant/.test(installing.state) && done(installing.state)))"""
        )

    page.open(ONE_TWO_ONE, url=files.url)
    installed(page)
    (old,), new = folders_used(page), "page-000000000000"
    files.folder = shutil.copytree(files.folder, tmp_path / "next")
    (files.folder / old).rename(files.folder / new)
    for file in files.folder / "index.html", files.folder / "service-worker.js":
        file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")

    files.allows = lambda name: not name.endswith("ticker.js")
    assert update() == "redundant"
    files.allows = lambda name: True
    assert page.run("return fetch('.').then((page) => page.text())").count(new) == 0
    assert update() == "activated"
    assert page.run(f"return fetch('{old}/watch/ticker.js').then(({{ ok }}) => ok)")

    page.open(url=files.url, afresh=True)
    assert folders_used(page) == {new}
    page.holds("121/.../")
    eventually(lambda: page.run("return caches.keys()"), lambda names: len(names) == 1)


@pytest.mark.every_browser
def test_slow_work_gives_way_and_a_newer_question_cancels_it(page):
    page.open(ONE_TWO_ONE)
    script = f"""
        const [line, small, ended] = [new Latest(), {{ lines: ["1."] }}, []];
        await post("analyse", {{ ...small, backend: "sat" }});
        const rest = () => new Promise((done) => setTimeout(done, 300));
        window.Worker = null; // the one that is running must do
        const slow = line.ask("analyse", {json.dumps(ENDLESS)}).finally(() => ended.push("slow"));
        await rest();
        const quick = [0, 1, 2].map(async (turn) => {{
            await new Promise((done) => setTimeout(done, 30 * turn));
            return (await post("analyse", small)).card.title;
        }});
        ended.push((await Promise.all(quick)).at(-1));
        await rest();
        const newer = await line.ask("analyse", small);
        return [ended, await slow, newer.card.title];
    """
    (first, second), slow, newer = page.run_with_api(script)
    assert (first, second, slow) == (newer, "slow", None)


def test_a_crash_gives_a_message_and_loses_nothing(page):
    page.open(ONE_TWO_ONE)
    page.run(
        """const { postMessage } = Worker.prototype;
        Worker.prototype.postMessage = function (order) {
            if (order.route === "analyse") Worker.prototype.postMessage = postMessage;
            postMessage.call(this, order.route === "analyse" ? { ...order, route: "?" } : order);
        };"""
    )
    page.choose("#strategy", "safest")
    page.shows("#answer", "broke down")
    assert page.driver.get_log("browser")
    page.click("Try again")
    page.shows("#answer", "Best click: (1, 1)")


def test_running_out_of_memory_gives_a_message_and_loses_nothing(page, files, tmp_path):
    files.folder = shutil.copytree(files.folder, tmp_path / "small")
    (script,) = files.folder.glob("page-*/python.js")
    script.write_text(script.read_text().replace("MOST_BYTES = 1e9", "MOST_BYTES = 100e6"))
    Image.new("RGB", (6000, 6000)).save(large := BytesIO(), "PNG")
    page.open(ONE_TWO_ONE, url=files.url)
    page.send(large.getvalue())
    page.shows("#import-error", "ran out of memory")
    page.click("Cancel", (1, 0))
    page.shows("#why", "(1, 0) is a mine")
