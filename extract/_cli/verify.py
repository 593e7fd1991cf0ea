"""`extract verify`"""

from pathlib import Path

import click

from .._pipeline.verify import FRESH_FLAG, OWN_LEAN_FLAG, verify
from .._terminal.certificates import print_verification
from .options import PATH, finish, in_any_directory, or_json, with_jobs


@click.command()
@click.argument("file", type=PATH, metavar="FILE", help="A certificate from `extract pack`.")
@click.option(
    OWN_LEAN_FLAG,
    "allow_own_lean",
    is_flag=True,
    help="Build the Lean that the certificate's author wrote. It can run code.",
)
@click.option(
    FRESH_FLAG,
    "fresh",
    type=PATH,
    metavar="DIR",
    help="Write the Lean that was checked, and a page, in a new folder.",
)
@or_json
@with_jobs
@in_any_directory
def command(
    file: Path,
    allow_own_lean: bool,
    fresh: Path | None,
    as_json: bool,
    jobs: int | None,
) -> None:
    """Generate a certificate's proof afresh, and have the kernel check it. Runs no Python."""
    found = verify(file, allow_own_lean=allow_own_lean, jobs=jobs, fresh=fresh)
    finish(int(not found.ok), as_json, found.as_json, lambda: print_verification(found, fresh))
