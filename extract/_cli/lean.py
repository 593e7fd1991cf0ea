"""`extract lean`"""

from pathlib import Path

import click

from .._claims.plan import plan_of, stale_in, write_plan
from .._pipeline.prove import checked_project
from .._terminal.proofs import print_stale, print_written
from .options import in_directory, of_paths


@click.command()
@of_paths
@in_directory
@click.option("--check", is_flag=True, help="Write nothing, and fail if the Lean is out of date.")
def command(paths: list[Path] | None, directory: Path, check: bool) -> None:
    """Write the Lake project, for `lake build` to judge. A false model gives Lean that fails."""
    plan = plan_of(*checked_project(directory, paths), paths)
    if not check:
        print_written(write_plan(plan))
        return
    stale = stale_in(plan)
    print_stale(stale)
    raise SystemExit(1 if stale else 0)
