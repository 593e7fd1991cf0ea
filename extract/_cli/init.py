"""`extract init`"""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from .._errors import refused
from .._starter.projects import example_files, files_for, write_project
from .._text import printable

Folder = Annotated[Path, typer.Argument(metavar="DIR", help="The new project's folder.")]
Source = Annotated[
    Path | None,
    typer.Option("--from", metavar="RECORDING", help="A recording, or a folder of them."),
]
GameId = Annotated[
    str | None, typer.Option(metavar="ID", help="The game, where --from holds several.")
]
Parent = Annotated[Path, typer.Option("-C", metavar="DIR", help="The folder to put it in.")]


def command(
    folder: Folder = Path(), source: Source = None, game: GameId = None, parent: Parent = Path()
) -> None:
    """Start a project: a small example, or a first model of a recorded game."""
    if game and not source:
        raise refused("--game chooses among the recordings of --from", code="usage")
    folder = parent / folder
    names = write_project(folder, files_for(source, game) if source else example_files())
    there = "" if folder == Path() else f"    cd {shlex.quote(str(folder))}\n"
    listed = "".join(f"    {name}\n" for name in sorted(names))
    steps = f"{there}    extract check\n    extract prove"
    print(printable(f"Wrote in {folder}:\n{listed}\nNext:\n{steps}"))
