"""`extract prove`"""

from pathlib import Path

from .._pipeline.prove import checked_project, prove
from .._terminal.proofs import print_checked, print_proof
from .options import Directory, Jobs, Json, Paths, finish


def command(
    paths: Paths = None, directory: Directory = Path(), as_json: Json = False, jobs: Jobs = None
) -> None:
    """Check the model in Python, and have Lean's kernel prove that it fits, and its claims."""
    on_checked = None if as_json else print_checked
    judged = prove(*checked_project(directory, paths), paths, jobs=jobs, on_checked=on_checked)
    finish(int(not judged.ok), as_json, judged.as_json, lambda: print_proof(judged))
