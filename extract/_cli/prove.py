"""`extract prove`"""

from pathlib import Path

import click

from .._errors import refused
from .._pipeline.profile import profiled
from .._pipeline.prove import checked_project, prove
from .._terminal.profiles import print_profile
from .._terminal.proofs import print_checked, print_proof
from .options import (
    finish,
    in_directory,
    of_paths,
    or_json,
    say_written,
    with_itf,
    with_jobs,
)


@click.command()
@of_paths
@in_directory
@or_json
@with_jobs
@with_itf
@click.option(
    "--profile",
    is_flag=True,
    help=(
        "Prove nothing, but show which functions and lines cost the kernel the most, on a "
        "sample of the record."
    ),
)
def command(
    paths: list[Path] | None,
    directory: Path,
    as_json: bool,
    jobs: int | None,
    itf: Path | None,
    profile: bool,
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
