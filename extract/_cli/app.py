"""The entry point. A command's module is imported only when it runs, so start-up stays short."""

import atexit
import gc
import json
import os
import signal
import sys
import traceback
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import NoReturn

import typer

from .._documents import ErrorJson, problem_json
from .._errors import ExtractError, Place, Problem
from .._text import printable
from .fields import with_fields
from .limits import with_limits

# Each name is a module in this package with a function `command`.
COMMANDS = (
    "init",
    "show",
    "check",
    "lean",
    "prove",
    "fuzz",
    "walk",
    "infer",
    "solve",
    "compare",
    "contract",
    "record",
    "report",
    "pack",
    "verify",
    "toolchain",
)


def _application(names: tuple[str, ...], *, may_fork: bool) -> typer.Typer:
    application = typer.Typer(
        add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False
    )

    @application.callback()
    def extract() -> None:
        """Check a Python model against recorded runs, and have Lean's kernel prove that it fits.

        Exit status: 0 it holds; 1 something claimed is false; 2 bad input, usage or set-up.
        """

    for name in names:
        command = import_module(f".{name}", __package__).command
        application.command(name)(with_limits(name, with_fields(name, command), may_fork=may_fork))
    return application


def _print_json(*problems: Problem) -> None:
    # Standard output may be the very thing that failed.
    with suppress(OSError):
        print(json.dumps(ErrorJson(False, list(map(problem_json, problems))).as_json()))


def _refuse(error: ExtractError, arguments: list[str]) -> NoReturn:
    print(f"error: {printable(str(error))}", file=sys.stderr)
    if "--json" in arguments:
        _print_json(*error.problems)
    sys.exit(2)


def run(arguments: list[str], *, may_fork: bool = False) -> None:
    """Run a command. A fault of the toolkit's own is raised.

    A model is held to its limits only with `may_fork`, which gives this process over to the job.
    """
    # Unwind as for Ctrl-C, so that child processes and temporary files are cleaned up.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    names = (arguments[0],) if arguments and arguments[0] in COMMANDS else COMMANDS
    try:
        _application(names, may_fork=may_fork)(arguments, prog_name="extract")
    except ExtractError as error:
        _refuse(error, arguments)
    except OSError as error:
        # A full disk or a missing permission can show up at any read or write.
        place = Place(Path(error.filename)) if isinstance(error.filename, str | Path) else None
        problem = Problem(error.strerror or str(error), place, code="system")
        _refuse(ExtractError(problem), arguments)
    except SystemExit as stop:
        # Typer has shown the usage error. Where its class lives depends on Typer's version.
        message = getattr(stop.__context__, "format_message", None)
        if stop.code == 2 and message and "--json" in arguments:
            _print_json(Problem(message(), code="usage"))
        raise


def _reserve_standard_output() -> None:
    """What a model's subprocesses and C libraries write there goes to standard error."""
    sys.stdout = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(2, 1)


def main() -> None:
    # A record and a translation are many small objects that stay, so collecting finds little,
    # and on the way out it is of no use.
    gc.set_threshold(300_000)
    atexit.register(gc.freeze)
    if "--json" in sys.argv:
        with suppress(OSError):
            _reserve_standard_output()
    try:
        run(sys.argv[1:], may_fork=True)
    except Exception as error:
        # Python would exit with 1, which a script would take for a false model.
        traceback.print_exc()
        cause = f"the toolkit failed, so there is no verdict: {type(error).__name__}: {error}"
        problem = Problem(cause, hint="please report this, with the lines above", code="internal")
        _refuse(ExtractError(problem), sys.argv[1:])
