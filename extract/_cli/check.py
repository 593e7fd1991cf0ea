"""`extract check`"""

import json
from pathlib import Path
from typing import Annotated

import typer

from .._check.checker import check_project
from .._runner.project import open_project
from .options import Directory, Json, Paths

Verbose = Annotated[bool, typer.Option("--verbose", "-v", help="Show every failure in full.")]


def command(
    paths: Paths = None,
    directory: Directory = Path(),
    as_json: Json = False,
    verbose: Verbose = False,
) -> None:
    """Check the rules, `step` and `render` against recordings, in Python. Needs no Lean."""
    verdict = check_project(open_project(directory, paths))
    if as_json:
        print(json.dumps(verdict.as_json()))
    else:
        from .._terminal.verdicts import print_verdict

        print_verdict(verdict, verbose=verbose)
    raise typer.Exit(0 if verdict.ok else 1)
