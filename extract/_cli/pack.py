"""`extract pack`"""

import json
from pathlib import Path
from typing import Annotated

import typer

from .._pipeline.pack import pack
from .._terminal.certificates import print_packed
from .._terminal.proofs import print_checked, print_proof
from .options import Directory, Jobs, Json, Paths

Output = Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The zip to write.")]


def command(
    paths: Paths = None,
    output: Output = Path("certificate.zip"),
    directory: Directory = Path(),
    as_json: Json = False,
    jobs: Jobs = None,
) -> None:
    """Prove the project, and seal it in a certificate that `extract verify` checks."""
    if as_json:
        judged, written = pack(directory, paths, output, jobs=jobs)
        print(json.dumps(judged.as_json() | {"certificate": written and vars(written)}))
    else:
        _, written = pack(
            directory, paths, output, jobs=jobs, on_checked=print_checked, on_proved=print_proof
        )
        print_packed(written)
    raise typer.Exit(0 if written else 1)
