"""`extract prove`"""

import json
from pathlib import Path

import typer

from .._pipeline.prove import checked_project, prove
from .._terminal.proofs import print_checked, print_proof
from .options import Directory, Jobs, Json, Paths


def command(
    paths: Paths = None, directory: Directory = Path(), as_json: Json = False, jobs: Jobs = None
) -> None:
    """Check the model in Python, and have Lean's kernel prove that it fits, and its claims."""
    on_checked = None if as_json else print_checked
    judged = prove(*checked_project(directory, paths), paths, jobs=jobs, on_checked=on_checked)
    if as_json:
        print(json.dumps(judged.as_json()))
    else:
        print_proof(judged)
    raise typer.Exit(0 if judged.ok else 1)
