"""Runs `mssolve bench` for the tests."""

import json

from click.testing import CliRunner

from mssolve.cli import cli


def bench(options, *more):
    arguments = ["bench", *options.split(), *map(str, more)]
    return CliRunner().invoke(cli, arguments, catch_exceptions=False)


def report(options, *more):
    done = bench(options, *more, "--json")
    assert done.exit_code == 0, done.stderr
    return json.loads(done.stdout)


def refusal(options, *more):
    done = bench(options, *more)
    assert (done.exit_code, done.stdout) == (2, "")
    return done.stderr


def outcome(document):
    return [document[key] for key in ("games", "wins", "guesses_per_game", "signature")]


def saved_games(path):
    return [json.loads(line) for line in path.read_text().splitlines()[1:]]
