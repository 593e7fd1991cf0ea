"""`extract walk`"""

from pathlib import Path

import click

from .._runner.project import open_project
from .options import PATH, in_directory, listed, of_paths, say_written


@click.command()
@of_paths
@in_directory
@click.option(
    "--output",
    "-o",
    type=PATH,
    default=Path("traces"),
    metavar="DIR",
    help="The folder for the traces.",
)
@click.option(
    "--runs",
    type=click.IntRange(min=1, max=100_000),
    default=10,
    metavar="N",
    help="How many runs.",
)
@click.option(
    "--steps",
    type=click.IntRange(min=1),
    default=30,
    metavar="N",
    help="The most actions in a run.",
)
@click.option("--seed", type=int, default=0, help="The same seed gives the same runs.")
@click.option(
    "--level",
    "levels",
    type=int,
    multiple=True,
    callback=listed,
    metavar="N",
    help="Walk only this level. May be repeated.",
)
def command(
    paths: list[Path] | None,
    directory: Path,
    output: Path,
    runs: int,
    steps: int,
    seed: int,
    levels: list[int] | None,
) -> None:
    """Write random runs of the model as ITF traces."""
    from .._pipeline.traces import of_walks  # Hypothesis is slow to import.

    project = open_project(directory, paths, need_record=bool(paths))
    say_written(of_walks(project, output, levels or (), runs, steps, seed), output)
