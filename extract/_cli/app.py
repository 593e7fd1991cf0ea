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

import click

from .._documents import ErrorJson, problem_json
from .._errors import ExtractError, Place, Problem
from .._text import printable
from .fields import with_fields
from .limits import with_limits

# Each name is a module in this package with a `command`.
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


class _InOrder(click.Group):
    def list_commands(self, _: click.Context) -> list[str]:
        return list(self.commands)


def _application(names: tuple[str, ...], *, may_fork: bool) -> click.Group:
    @click.group(cls=_InOrder, context_settings={"show_default": True, "max_content_width": 100})
    def extract() -> None:
        """Check a Python model against recorded runs, and have Lean's kernel prove that it fits.

        Exit status: 0 it holds; 1 something claimed is false; 2 bad input, usage or set-up.
        """

    for name in names:
        command = import_module(f".{name}", __package__).command
        command = with_limits(name, with_fields(name, command), may_fork=may_fork)
        command.short_help = (command.help or "").partition("\n")[0]
        extract.add_command(command, name)
    return extract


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
        # On its own, Click ends an interrupted command with 1, which would mean a false model.
        application = _application(names, may_fork=may_fork)
        sys.exit(application(arguments, prog_name="extract", standalone_mode=False) or 0)
    except ExtractError as error:
        _refuse(error, arguments)
    except OSError as error:
        # A full disk or a missing permission can show up at any read or write.
        place = Place(Path(error.filename)) if isinstance(error.filename, str | Path) else None
        problem = Problem(error.strerror or str(error), place, code="system")
        _refuse(ExtractError(problem), arguments)
    except click.UsageError as error:
        error.show()
        if "--json" in arguments:
            _print_json(Problem(error.format_message(), code="usage"))
        sys.exit(2)
    except click.Abort:
        sys.exit(128 + signal.SIGINT)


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
