"""`mssolve bench`: measure players by self-play."""

import sys
from contextlib import ExitStack, closing, redirect_stdout
from pathlib import Path

import click
from click.core import ParameterSource

from mssolve.bench.play import Match
from mssolve.bench.players import canonical_name, strategy_name
from mssolve.bench.replay import replay
from mssolve.bench.results_file import ResultsFile
from mssolve.bench.run import MAX_GAMES, Run, Workers
from mssolve.bench.score import Standings
from mssolve.cli import bench_report
from mssolve.cli.game_options import game_options
from mssolve.cli.terminal import json_option, note, print_json, progress_bar, terminal_width
from mssolve.results import STRATEGIES, Strategy
from mssolve.rules import PRESETS, Rule, Size

_MAX_JOBS = 1024
# About ten seconds in all on two cores. A fixed number, so that the signatures are fixed too.
_TABLE_GAMES = {"beginner": 5000, "intermediate": 2000, "expert": 1000, "huge": 200}
_DEFAULT_GAMES = 1000


@click.command("bench")
@game_options
@click.option(
    "--strategy",
    type=click.Choice(STRATEGIES, case_sensitive=False),
    default="strong",
    show_default=True,
    help="Who plays.",
)
@click.option(
    "--effort", type=float, default=1.0, help="Scales the search of strong.  [default: 1]"
)
@click.option("--player", metavar="MODULE:FUNCTION", help="Measure your own bot instead.")
@click.option(
    "--compare",
    metavar="PLAYER",
    help="A second player for the same layouts: a strategy, strong@EFFORT or MODULE:FUNCTION.",
)
@click.option(
    "--games",
    type=click.IntRange(1, MAX_GAMES),
    metavar="N",
    help=f"How many to play; {_DEFAULT_GAMES} by default, on one board.",
)
@click.option(
    "--seed", type=int, default=0, show_default=True, metavar="N", help="Picks the layouts."
)
@click.option(
    "--jobs",
    type=click.IntRange(1, _MAX_JOBS),
    metavar="N",
    help="Worker processes; one for each core by default.",
)
@click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster instead.")
@click.option(
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Save each game's result here, and resume from it.",
)
@click.option(
    "--show-game",
    type=click.IntRange(0, MAX_GAMES - 1),
    metavar="N",
    help="Only print game N, counted from 0, as a board file. With --output: of that saved run.",
)
@click.option(
    "--turn",
    type=int,
    metavar="T",
    help="With --show-game: the turns played, 1 by default. -1 stops before the last.",
)
@json_option
def command(
    size: Size | None,
    rule: Rule,
    strategy: Strategy,
    effort: float,
    player: str | None,
    compare: str | None,
    games: int | None,
    seed: int,
    jobs: int | None,
    scheduler: str | None,
    output: Path | None,
    show_game: int | None,
    turn: int | None,
    as_json: bool,
) -> None:
    """Measure a player's win rate by seeded self-play.

    With no board named, it plays all four presets; with --json, --output or --show-game, expert.

    \b
    Examples:
      mssolve bench
      mssolve bench --preset expert --compare safest --games 20000
      mssolve bench --preset expert --games 1000000 --output run.jsonl
      mssolve bench --output run.jsonl --show-game 17 --turn -1 > game.txt
    """
    _refuse_together("player", "strategy")
    _refuse_together("player", "effort")
    _refuse_together("scheduler", "jobs")
    _refuse_together("show_game", "as_json")
    if turn is not None and show_game is None:
        raise click.UsageError("--turn needs --show-game")
    if effort != 1 and strategy != "strong":
        note(f"--effort does not change {strategy}; to compare with it, write strong@{effort:g}.")
    names = [strategy_name(strategy, effort) if player is None else player, compare]
    players = tuple(canonical_name(name) for name in names if name is not None)
    if size or as_json or output or show_game is not None:
        boards = {size or PRESETS["expert"]: _DEFAULT_GAMES}
    else:
        boards = {PRESETS[name]: count for name, count in _TABLE_GAMES.items()}
    matches = {Match(board, rule, seed, players): games or count for board, count in boards.items()}

    if show_game is not None:
        _show(next(iter(matches)), output, show_game, 1 if turn is None else turn)
        return
    for match in matches:
        match.check()
    with closing(_workers(jobs, scheduler)) as workers:
        runs = _play(matches, workers, output)
    if as_json:
        print_json(bench_report.document(runs[0]))
    else:
        click.echo(bench_report.table(runs, terminal_width()))


def _is_given(name: str) -> bool:
    return click.get_current_context().get_parameter_source(name) != ParameterSource.DEFAULT


def _refuse_together(*names: str) -> None:
    context = click.get_current_context()
    if all(map(_is_given, names)):
        flags = [option.opts[0] for option in context.command.params if option.name in names]
        raise click.UsageError(f"give {' or '.join(flags)}, not both")


def _workers(jobs: int | None, scheduler: str | None) -> Workers:
    from mssolve.bench.cluster import Cluster
    from mssolve.bench.pool import Pool

    if scheduler is None:
        return Pool(jobs)
    cluster = Cluster(scheduler)
    if not cluster.threads():
        note(f"Waiting for a worker: start one with `dask worker {scheduler}`.")
    return cluster


def _play(matches: dict[Match, int], workers: Workers, output: Path | None) -> list[Standings]:
    runs = []
    try:
        for match, games in matches.items():
            with ExitStack() as stack:
                saved = stack.enter_context(closing(ResultsFile(output, match))) if output else None
                run = Run(match, games, saved)
                runs.append(run.standings)
                if run.standings.games:
                    note(f"{output} holds {run.standings.games:,} of the {games:,} games already.")
                with progress_bar(bench_report.board_name(match.size)) as progress:
                    run.finish(workers, progress)
    except KeyboardInterrupt:
        if played := [standings for standings in runs if standings.games]:
            note(f"\nSo far:\n{bench_report.table(played, terminal_width())}")
        if output:
            note(f"The same command resumes from {output}.")
        raise
    return runs


def _show(match: Match, output: Path | None, number: int, turn: int) -> None:
    from mssolve.formats import write

    with redirect_stdout(sys.stderr):  # a bot may print
        if output is None:
            game = replay(match, number, turn)
        elif not output.exists():
            raise click.UsageError(
                f"there is no saved run {output}; to save the board, redirect standard output"
            )
        else:
            with closing(ResultsFile(output)) as saved:
                _refuse_another_run(match, saved)
                game = replay(saved, number, turn)
    click.echo(write(game, "leetcode-rows"), nl=False)


def _refuse_another_run(asked: Match, saved: ResultsFile) -> None:
    """The file supplies the options that were left out, and must agree with the others."""
    held = saved.match
    for options, ours, theirs in [
        (("preset", "size"), asked.size, held.size),
        (("rule",), asked.rule, held.rule),
        (("seed",), asked.seed, held.seed),
        (("strategy", "effort", "player"), asked.players[0], held.players[0]),
    ]:
        if ours != theirs and (given := next(filter(_is_given, options), None)):
            raise click.UsageError(
                f"{saved.path} holds a run with {theirs}, not {ours}: leave out --{given}"
            )
