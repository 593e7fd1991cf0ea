"""`extract compare`"""

from pathlib import Path
from typing import Annotated

import typer

from .._compare import levels as search
from .._errors import refused
from .._pipeline.compare import compare
from .._terminal.comparisons import print_comparison
from .options import Directory, Jobs, Json, Paths, finish
from .solve import Steps

Source = Annotated[
    Path, typer.Option(metavar="GAME", help="The game's folder, such as environment_files/maze.")
]
Levels = Annotated[
    list[int] | None,
    typer.Option("--level", metavar="N", help="Compare only this level. May be repeated."),
]
Actions = Annotated[
    int,
    typer.Option("--max-actions", metavar="N", min=1, help="The actions to play in one level."),
]
Seconds = Annotated[
    float, typer.Option("--max-seconds", metavar="S", help="The CPU time of one level's search.")
]
Seed = Annotated[int, typer.Option(help="The seed of the search.")]


def command(
    source: Source,
    paths: Paths = None,
    directory: Directory = Path(),
    levels: Levels = None,
    actions: Actions = search.ACTIONS,
    seconds: Seconds = search.SECONDS,
    steps: Steps = None,
    seed: Seed = 0,
    as_json: Json = False,
    jobs: Jobs = None,
) -> None:
    """Look for a run on which the model and a game's source differ, or prove that there is none.

    Exit status 1: a level differs, or is unknown.
    """
    if not seconds > 0:
        raise refused("--max-seconds must be more than 0")
    effort = search.Effort(actions, seconds, seed)
    found = compare(directory, source, paths, effort, levels or (), steps=steps, jobs=jobs)
    finish(int(not found.ok), as_json, found.as_json, lambda: print_comparison(found))
