"""`extract pack`"""

import json
from pathlib import Path

import click

from .._pipeline.pack import pack
from .._terminal.certificates import print_packed
from .._terminal.proofs import print_checked, print_proof
from .options import PATH, in_directory, of_paths, or_json, with_jobs


@click.command()
@of_paths
@click.option(
    "--output",
    "-o",
    type=PATH,
    default=Path("certificate.zip"),
    metavar="FILE",
    help="The zip to write.",
)
@in_directory
@or_json
@with_jobs
def command(
    paths: list[Path] | None, output: Path, directory: Path, as_json: bool, jobs: int | None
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
    raise SystemExit(0 if written else 1)
