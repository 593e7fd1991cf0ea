"""`extract walk`"""

from pathlib import Path
from typing import Annotated

import typer

from .._runner.project import open_project
from .options import Directory, Paths, say_written

Output = Annotated[
    Path, typer.Option("--output", "-o", metavar="DIR", help="The folder for the traces.")
]
Runs = Annotated[int, typer.Option(metavar="N", min=1, max=100_000, help="How many runs.")]
Steps = Annotated[int, typer.Option(metavar="N", min=1, help="The most actions in a run.")]
Seed = Annotated[int, typer.Option(help="The same seed gives the same runs.")]
Levels = Annotated[
    list[int] | None,
    typer.Option("--level", metavar="N", help="Walk only this level. May be repeated."),
]


def command(
    paths: Paths = None,
    directory: Directory = Path(),
    output: Output = Path("traces"),
    runs: Runs = 10,
    steps: Steps = 30,
    seed: Seed = 0,
    levels: Levels = None,
) -> None:
    """Write random runs of the model as ITF traces."""
    from .._pipeline.traces import of_walks  # Hypothesis is slow to import.

    project = open_project(directory, paths, need_record=bool(paths))
    say_written(of_walks(project, output, levels or (), runs, steps, seed), output)
