"""The `mssolve` command: finds the subcommand, and turns each failure into its exit code."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from io import StringIO
from typing import Any, NoReturn

# Not `import click`: loading the submodule of that name would rebind it here.
from click import Command, Context, Group, UsageError, group, version_option

from mssolve.cli.terminal import as_option, note, printable
from mssolve.errors import BudgetError, ContradictionError, MssolveError

# Each is the `command` of the module of that name, imported only when it is asked for.
_COMMANDS = (
    "analyse",
    "explain",
    "click",
    "serve",
    "solve",
    "generate",
    "bench",
    "convert",
    "export",
)
_ALIASES = {"analyze": "analyse"}

_CONTRADICTION, _BAD_INPUT, _OUT_OF_BUDGET, _INTERRUPTED, _BROKEN_PIPE = 1, 2, 3, 130, 141


def _fail(message: object, code: int) -> NoReturn:
    note(f"Error: {message}")
    sys.exit(code)


@contextmanager
def _exit_codes() -> Iterator[None]:
    try:
        yield
        sys.stdout.flush()
    except UsageError as error:
        if error.message != printable(error.message):
            raise UsageError(printable(error.format_message()), error.ctx) from None
        raise
    except ContradictionError as error:
        _fail(error.message(as_option), _CONTRADICTION)
    except BudgetError as error:
        _fail(error.message(as_option), _OUT_OF_BUDGET)
    except MemoryError:
        _fail("out of memory", _OUT_OF_BUDGET)
    except MssolveError as error:
        _fail(error.message(as_option), _BAD_INPUT)
    except BrokenPipeError:
        _drop_unwritten_output()
        sys.exit(_BROKEN_PIPE)
    except OSError as error:
        _drop_unwritten_output()
        place = f"{error.filename}: " if error.filename else ""
        _fail(f"{place}{error.strerror or error}", _BAD_INPUT)
    except KeyboardInterrupt:
        note("Interrupted.")
        sys.exit(_INTERRUPTED)


def _drop_unwritten_output() -> None:
    """Python flushes again on its way out, and would report the same failure noisily."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


class _Shell(Group):
    def list_commands(self, ctx: Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: Context, cmd_name: str) -> Command | None:
        name = _ALIASES.get(cmd_name, cmd_name)
        if name not in _COMMANDS:
            return None
        command: Command = import_module(f"mssolve.cli.{name}").command
        return command

    def parse_args(self, ctx: Context, args: list[str]) -> list[str]:
        with _exit_codes():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: Context) -> Any:
        with _exit_codes():
            return super().invoke(ctx)


@group(
    "mssolve",
    cls=_Shell,
    commands=[Command(name) for name in _COMMANDS],  # names alone, for click's "Did you mean"
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@version_option(package_name="mssolve", message="%(package)s %(version)s")
def cli() -> None:
    """A Minesweeper solver: exact mine probabilities, proved cells, the best click, and why.

    A cell is ROW COL, counted from 0. Each command's --help has an example.

    \b
    Examples:
      mssolve analyse boards/expert.txt
      printf '121\\n...' | mssolve analyse - --mines 2
      mssolve serve
    """


def main() -> None:
    # A stream that the caller closed is None.
    sys.stdout, sys.stderr = sys.stdout or StringIO(), sys.stderr or StringIO()
    cli(prog_name="mssolve")
