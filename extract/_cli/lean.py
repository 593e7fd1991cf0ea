"""`extract lean`"""

from pathlib import Path
from typing import Annotated

import typer

from .._claims.plan import plan_of, stale_in, write_plan
from .._pipeline.prove import checked_project
from .._terminal.proofs import print_stale, print_written
from .options import Directory, Paths

CheckOnly = Annotated[
    bool, typer.Option("--check", help="Write nothing, and fail if the Lean is out of date.")
]


def command(paths: Paths = None, directory: Directory = Path(), check: CheckOnly = False) -> None:
    """Write the Lake project, for `lake build` to judge. A false model gives Lean that fails."""
    plan = plan_of(*checked_project(directory, paths), paths)
    if not check:
        print_written(write_plan(plan))
        return
    stale = stale_in(plan)
    print_stale(stale)
    raise typer.Exit(1 if stale else 0)
