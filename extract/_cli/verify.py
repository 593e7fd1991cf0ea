"""`extract verify`"""

from pathlib import Path
from typing import Annotated

import typer

from .._pipeline.verify import FRESH_FLAG, OWN_LEAN_FLAG, verify
from .._terminal.certificates import print_verification
from .options import Jobs, Json, UnusedDirectory, finish

File = Annotated[Path, typer.Argument(metavar="FILE", help="A certificate from `extract pack`.")]
AllowOwnLean = Annotated[
    bool,
    typer.Option(
        OWN_LEAN_FLAG, help="Build the Lean that the certificate's author wrote. It can run code."
    ),
]
Fresh = Annotated[
    Path | None,
    typer.Option(
        FRESH_FLAG,
        metavar="DIR",
        help="Write the Lean that was checked, and a page, in a new folder.",
    ),
]


def command(
    file: File,
    allow_own_lean: AllowOwnLean = False,
    fresh: Fresh = None,
    as_json: Json = False,
    jobs: Jobs = None,
    directory: UnusedDirectory = Path(),
) -> None:
    """Generate a certificate's proof afresh, and have the kernel check it. Runs no Python."""
    found = verify(file, allow_own_lean=allow_own_lean, jobs=jobs, fresh=fresh)
    finish(int(not found.ok), as_json, found.as_json, lambda: print_verification(found, fresh))
