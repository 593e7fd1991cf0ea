"""`extract lean`"""

from pathlib import Path
from typing import Annotated

import typer

from .._check.checking import check_project
from .._model.project import open_project
from .._proof.placing import stale_files, write_project
from .._proof.proving import job_of
from .._terminal.proofs import print_stale, print_written
from .options import Directory, Paths

CheckOnly = Annotated[
    bool, typer.Option("--check", help="Write nothing, and fail if the Lean is out of date.")
]


def command(paths: Paths = None, directory: Directory = Path(), check: CheckOnly = False) -> None:
    """Write the Lake project, for `lake build` to judge. A false model gives Lean that fails."""
    project = open_project(directory, paths)
    generated = job_of(project, check_project(project)).generate()
    if not check:
        print_written(write_project(project.model.root, generated))
        return
    stale = stale_files(project.model.root, generated)
    print_stale(stale)
    raise typer.Exit(1 if stale else 0)
