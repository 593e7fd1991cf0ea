"""`extract compare`"""

from pathlib import Path

import click

from .._compare import levels as search
from .._errors import refused
from .._pipeline.compare import compare
from .._terminal.comparisons import print_comparison
from .options import PATH, finish, in_directory, listed, of_paths, or_json, with_jobs
from .solve import with_max_steps


@click.command()
@click.option(
    "--source",
    type=PATH,
    required=True,
    metavar="GAME",
    help="The game's folder, such as environment_files/maze.",
)
@of_paths
@in_directory
@click.option(
    "--level",
    "levels",
    type=int,
    multiple=True,
    callback=listed,
    metavar="N",
    help="Compare only this level. May be repeated.",
)
@click.option(
    "--max-actions",
    "actions",
    type=click.IntRange(min=1),
    default=search.ACTIONS,
    metavar="N",
    help="The actions to play in one level.",
)
@click.option(
    "--max-seconds",
    "seconds",
    type=float,
    default=search.SECONDS,
    metavar="S",
    help="The CPU time of one level's search.",
)
@with_max_steps
@click.option("--seed", type=int, default=0, help="The seed of the search.")
@or_json
@with_jobs
def command(
    source: Path,
    paths: list[Path] | None,
    directory: Path,
    levels: list[int] | None,
    actions: int,
    seconds: float,
    steps: int | None,
    seed: int,
    as_json: bool,
    jobs: int | None,
) -> None:
    """Look for a run on which the model and a game's source differ, or prove that there is none.

    Exit status 1: a level differs, or is unknown.
    """
    if not seconds > 0:
        raise refused("--max-seconds must be more than 0")
    effort = search.Effort(actions, seconds, seed)
    found = compare(directory, source, paths, effort, levels or (), steps=steps, jobs=jobs)
    finish(int(not found.ok), as_json, found.as_json, lambda: print_comparison(found))
