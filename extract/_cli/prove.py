"""`extract prove`"""

from pathlib import Path
from typing import Annotated

import typer

from .._errors import refused
from .._pipeline.profile import profiled
from .._pipeline.prove import checked_project, prove
from .._terminal.profiles import print_profile
from .._terminal.proofs import print_checked, print_proof
from .options import Directory, Itf, Jobs, Json, Paths, finish, say_written

Profile = Annotated[
    bool,
    typer.Option(
        "--profile",
        help="Prove nothing, but show which functions and lines cost the kernel the most, on a "
        "sample of the record.",
    ),
]


def command(
    paths: Paths = None,
    directory: Directory = Path(),
    as_json: Json = False,
    jobs: Jobs = None,
    itf: Itf = None,
    profile: Profile = False,
) -> None:
    """Check the model in Python, and have Lean's kernel prove that it fits, and its claims."""
    on_checked = None if as_json else print_checked
    if profile and itf:
        raise refused("--profile tries no claim, so --itf would have no run to write", code="usage")
    project, verdict = checked_project(directory, paths)
    if profile:
        found = profiled(project, verdict, jobs=jobs)
        finish(int(not found.ok), as_json, found.as_json, lambda: print_profile(found))
    judged = prove(project, verdict, paths, jobs=jobs, on_checked=on_checked)
    if itf:
        from .._pipeline.traces import of_claims  # Hypothesis is slow to import.

        say_written(of_claims(project, itf, judged.claims), itf)
    finish(int(not judged.ok), as_json, judged.as_json, lambda: print_proof(judged))
