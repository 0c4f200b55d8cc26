"""How fast and how well screenshots are read: python -m benchmarks.screenshots

The targets, in CPU time: 0.3 s for a process's first reading of 1920x1080; for the whole command,
1 s for that, 3 s for 4K, and 3 s to refuse a huge tiled picture; under 500 MB. 90% of the pictures
right in every cell, and none wrong without saying so. Linux and macOS only.
"""

import json
import os
import resource
import statistics
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from io import BytesIO
from itertools import product
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import click
from PIL import Image

from mssolve import InputError, formats
from mssolve.formats.screenshot import PixelBox
from training.screenshots import games, scenes, skins, spoiling

MSSOLVE = Path(sys.executable).with_name("mssolve")
MOST_SECONDS = {(1920, 1080): 1, (3840, 2160): 3}
MOST_TO_READ, MOST_TO_REFUSE, HUGE = 0.3, 3, 6880
FIRST_READING = """
import sys, time, mssolve.formats.pictures.reader
start = time.process_time()
mssolve.formats.read_file(sys.argv[1])
print(time.process_time() - start)
"""
MOST_MEGABYTES, LEAST_RIGHT = 500, 0.9
RIGHT, UNSURE = "right", "right, with unsure cells"
TOLD, SILENT = "refused, or wrong and said so", "wrong without saying so"

Case = tuple[str, games.Drawn]


def cpu_seconds(*command: object, code: int = 0) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(list(map(str, command)), check=False, capture_output=True)
    if done.returncode != code:
        raise click.ClickException(f"exit code {done.returncode}: {done.stderr.decode()}")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return sum(after[:2]) - sum(before[:2])


def is_fast(folder: Path) -> bool:
    """An expert board on a cluttered desktop. The search for a guess has a budget of its own."""
    met, path = True, folder / "desktop.png"
    for (width, height), most in MOST_SECONDS.items():
        size, desktop = (16, 30, 99), (width, height)
        games.screenshot(1, skins.classic, size=size, cell=height / 45, desktop=desktop).image.save(
            path
        )
        runs = [cpu_seconds(MSSOLVE, "analyse", path, "--strategy", "safest") for _ in range(7)]
        peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
        seconds, megabytes = (
            statistics.median(runs),
            peak / (1e6 if sys.platform == "darwin" else 1e3),
        )
        click.echo(f"{width}x{height}: {seconds:.2f} s of CPU, {megabytes:.0f} MB")
        met &= seconds <= most and megabytes < MOST_MEGABYTES
        if height == 1080:
            command = [sys.executable, "-c", FIRST_READING, path]
            one_thread = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # as the command has
            runs = [float(subprocess.check_output(command, env=one_thread)) for _ in range(7)]
            click.echo(f"  the reading alone: {statistics.median(runs):.2f} s")
            met &= statistics.median(runs) <= MOST_TO_READ
    return met


def refuses_fast(folder: Path) -> bool:
    game = games.screenshot(1, skins.classic, size=(16, 30, 99), cell=16)
    tile, image = game.image.crop(game.box), Image.new("RGB", (HUGE, HUGE))
    for corner in product(range(0, HUGE, tile.width), range(0, HUGE, tile.height)):
        image.paste(tile, corner)
    image.save(path := folder / "tiled.png", compress_level=1)
    seconds = cpu_seconds(MSSOLVE, "analyse", path, code=2)
    click.echo(f"{HUGE}x{HUGE}, tiled: refused in {seconds:.2f} s of CPU")
    return seconds <= MOST_TO_REFUSE


def drawn(seeds: range) -> Iterator[Case]:
    for seed in seeds:
        game = games.screenshot(seed, desktop=(1920, 1080) if seed % 3 == 0 else None)
        image = scenes.compressed(game.image, 80) if seed % 2 else game.image
        yield f"seed {seed}", game._replace(image=image)


def rare(seeds: range) -> Iterator[Case]:
    for seed in seeds:
        family = skins.RARE_FAMILIES[seed % len(skins.RARE_FAMILIES)]
        if family is skins.paper:
            game = games.printed(seed)
            game = game._replace(image=spoiling.photographed(game.image, Random(seed)), box=None)
        else:
            game = games.screenshot(seed, family, desktop=(1400, 900) if seed % 3 == 0 else None)
        yield f"seed {seed}, {family.__name__}", game


def real(folder: Path) -> Iterator[Case]:
    """Each picture at 75%, 100% and 150%, as it is and as a JPEG, where cells stay 12 pixels."""
    for line in (folder / "index.jsonl").read_text("utf-8").splitlines():
        entry = json.loads(line)
        image = Image.open(folder / entry["file"]).convert("RGB")
        rows = [row.replace("*", "F") for row in entry["position"]]
        if not entry["box"]:
            yield entry["file"], games.Drawn(image, None, rows, None)
        for zoom in (0.75, 1, 1.5) if entry["box"] else ():
            box = PixelBox(*(zoom * side for side in entry["box"]))
            if box.height >= 12 * len(rows):
                sized = image.resize((round(image.width * zoom), round(image.height * zoom)))
                for kind, picture in (("", sized), (", JPEG", scenes.compressed(sized, 80))):
                    name = f"{entry['file']} at {zoom:.0%}{kind}"
                    yield name, games.Drawn(picture, box, rows, None)


def spoilt(cases: Iterator[Case]) -> Iterator[Case]:
    for name, game in (case for case in cases if case[1].box):
        spoil = (rng := Random(name)).choice(spoiling.SPOILERS)
        image, box = spoil(game.image, game.box, game.box.height / len(game.rows), rng)
        yield f"{name}, {spoil.__name__}", game._replace(image=image, box=box)


def verdict(name: str, game: games.Drawn) -> str:
    file = BytesIO()
    game.image.save(file, "BMP")
    try:
        reading = formats.read(file.getvalue())
    except InputError:
        return TOLD
    if faults := game.misread(reading):
        click.echo(f"{name}: read {', '.join(faults[:5])}", err=True)
        return SILENT
    if reading.likeliest.lines() != game.rows:
        return TOLD
    return UNSURE if reading.position.unsure else RIGHT


@click.command(help=__doc__)
@click.option("--pictures", type=click.IntRange(1), default=300, show_default=True)
@click.option("--seed", type=int, default=1000, show_default=True, help="The first picture's.")
@click.option(
    "--folder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Read real pictures. Each line of its index.jsonl has `file`, `box` and `position`.",
)
@click.option("--spoil", is_flag=True, help="Crop each picture, or put something over it.")
@click.option("--rare", "is_rare", is_flag=True, help="Draw terminals, paper and homemade games.")
def main(pictures: int, seed: int, folder: Path | None, spoil: bool, is_rare: bool) -> None:
    with TemporaryDirectory() as scratch:
        met = is_fast(Path(scratch)) & refuses_fast(Path(scratch))
    cases = real(folder) if folder else (rare if is_rare else drawn)(range(seed, seed + pictures))
    tally = Counter(verdict(*case) for case in (spoilt(cases) if spoil else cases))
    for found in (RIGHT, UNSURE, TOLD, SILENT):
        click.echo(f"{tally[found]:4} {found}")
    met &= spoil or tally[RIGHT] + tally[UNSURE] >= LEAST_RIGHT * tally.total()
    met &= not tally[SILENT]
    click.echo(f"targets {'met' if met else 'MISSED'}")
    sys.exit(not met)


if __name__ == "__main__":
    main()
