"""The entry point. A command's module is imported only when it runs, so start-up stays short."""

import json
import signal
import sys
from importlib import import_module

import typer

from .._errors import ExtractError
from .._text import printable

# Each name is a module in this package with a function `command`.
COMMANDS = (
    "init",
    "show",
    "check",
    "lean",
    "prove",
    "fuzz",
    "solve",
    "contract",
    "record",
    "report",
    "pack",
    "verify",
    "toolchain",
)


def _application(names: tuple[str, ...]) -> typer.Typer:
    application = typer.Typer(
        add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False
    )

    @application.callback()
    def extract() -> None:
        """Check a Python model against recorded runs, and have Lean's kernel prove that it fits.

        Exit status: 0 it holds; 1 something claimed is false; 2 bad input, usage or set-up.
        """

    for name in names:
        application.command(name)(import_module(f".{name}", __package__).command)
    return application


def _report(error: ExtractError, *, as_json: bool) -> None:
    print(f"error: {printable(str(error))}", file=sys.stderr)
    if as_json:
        print(json.dumps({"ok": False, "errors": [p.as_json() for p in error.problems]}))


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    # Unwind as for Ctrl-C, so that child processes and temporary files are cleaned up.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    names = (arguments[0],) if arguments and arguments[0] in COMMANDS else COMMANDS
    try:
        _application(names)(arguments, prog_name="extract")
    except ExtractError as error:
        _report(error, as_json="--json" in arguments)
        sys.exit(2)
