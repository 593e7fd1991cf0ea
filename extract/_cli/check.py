"""`extract check`"""

from pathlib import Path

import click

from .._pipeline.check import check
from .options import finish, in_directory, of_paths, or_json


@click.command()
@of_paths
@in_directory
@or_json
@click.option("--verbose", "-v", is_flag=True, help="Show every failure in full.")
@click.option("--no-lean", is_flag=True, help="Leave out what `prove` would refuse.")
def command(
    paths: list[Path] | None, directory: Path, as_json: bool, verbose: bool, no_lean: bool
) -> None:
    """Check the rules, `step` and `render` against recordings, in Python. Needs no Lean."""
    verdict = check(directory, paths, for_lean=not no_lean)

    def show() -> None:
        from .._terminal.verdicts import print_verdict  # Rich is slow to import.

        print_verdict(verdict, verbose=verbose)

    finish(int(not verdict.ok), as_json, verdict.as_json, show)
