"""`extract infer`"""

from pathlib import Path
from typing import Annotated

import typer

from .options import Directory, Json, Paths, finish

HoldOut = Annotated[
    list[Path] | None,
    typer.Option(
        metavar="PATH",
        help="Keep these recordings out of the search. The default is about 30% of the record.",
    ),
]
Write = Annotated[
    bool, typer.Option("--write", help="Write the confirmed proposals into model/rules/.")
]
Only = Annotated[
    list[str] | None, typer.Option(metavar="NAME", help="Write this proposal, and no unnamed one.")
]
Verbose = Annotated[bool, typer.Option("--verbose", "-v", help="Show each proposal's Python.")]


def command(
    paths: Paths = None,
    directory: Directory = Path(),
    as_json: Json = False,
    hold_out: HoldOut = None,
    write: Write = False,
    only: Only = None,
    verbose: Verbose = False,
) -> None:
    """Propose rules from the recordings, and try them on others. No file is ever overwritten."""
    # Hypothesis is slow to import, and `extract --help` loads every command.
    from .._infer.inference import Inferrer, written
    from .._runner.project import open_project
    from .._terminal.infer import print_inference

    if hold_out:
        paths = [*(paths or [directory / "recordings"]), *hold_out]
    project = open_project(directory, paths)
    found = Inferrer(project, hold_out or ()).inference()
    if write or only:
        found = written(project.model, found, only or ())
    finish(0, as_json, found.as_json, lambda: print_inference(found, verbose=verbose))
