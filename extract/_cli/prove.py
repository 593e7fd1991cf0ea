"""`extract prove`"""

from pathlib import Path

from .._pipeline.prove import checked_project, prove
from .._terminal.proofs import print_checked, print_proof
from .options import Directory, Itf, Jobs, Json, Paths, finish, say_written


def command(
    paths: Paths = None,
    directory: Directory = Path(),
    as_json: Json = False,
    jobs: Jobs = None,
    itf: Itf = None,
) -> None:
    """Check the model in Python, and have Lean's kernel prove that it fits, and its claims."""
    on_checked = None if as_json else print_checked
    project, verdict = checked_project(directory, paths)
    judged = prove(project, verdict, paths, jobs=jobs, on_checked=on_checked)
    if itf:
        from .._pipeline.traces import of_claims  # Hypothesis is slow to import.

        say_written(of_claims(project, itf, judged.claims), itf)
    finish(int(not judged.ok), as_json, judged.as_json, lambda: print_proof(judged))
