"""`extract check`"""

from pathlib import Path
from typing import Annotated

import typer

from .._pipeline.check import check
from .options import Directory, Json, Paths, finish

Verbose = Annotated[bool, typer.Option("--verbose", "-v", help="Show every failure in full.")]
NoLean = Annotated[bool, typer.Option("--no-lean", help="Leave out what `prove` would refuse.")]


def command(
    paths: Paths = None,
    directory: Directory = Path(),
    as_json: Json = False,
    verbose: Verbose = False,
    no_lean: NoLean = False,
) -> None:
    """Check the rules, `step` and `render` against recordings, in Python. Needs no Lean."""
    verdict = check(directory, paths, for_lean=not no_lean)

    def show() -> None:
        from .._terminal.verdicts import print_verdict  # Rich is slow to import.

        print_verdict(verdict, verbose=verbose)

    finish(int(not verdict.ok), as_json, verdict.as_json, show)
