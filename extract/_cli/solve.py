"""`extract solve`"""

from pathlib import Path

import click

from .._errors import refused
from .._pipeline.solve import solve
from .._runner.project import open_project
from .._solve import budget
from .._terminal.solutions import print_solution
from .options import (
    finish,
    in_directory,
    listed,
    of_paths,
    or_json,
    say_written,
    with_itf,
    with_jobs,
)

with_max_steps = click.option(
    "--max-steps",
    "steps",
    type=click.IntRange(min=0),
    metavar="N",
    help=(
        "The steps (states times actions) that a certificate may ask of the kernel. The "
        f"default is as many as run {budget.LINES:,} lines of the model."
    ),
)


@click.command()
@of_paths
@in_directory
@click.option(
    "--level",
    "levels",
    type=int,
    multiple=True,
    callback=listed,
    metavar="N",
    help="Solve only this level. May be repeated.",
)
@click.option(
    "--max-states",
    "states",
    type=click.IntRange(min=1),
    default=budget.STATES,
    metavar="N",
    help="The states that a search may visit.",
)
@click.option(
    "--max-seconds",
    "seconds",
    type=float,
    default=budget.SECONDS,
    metavar="S",
    help="The CPU time of a search, or of a planner.",
)
@with_max_steps
@or_json
@with_jobs
@with_itf
def command(
    paths: list[Path] | None,
    directory: Path,
    levels: list[int] | None,
    states: int,
    seconds: float,
    steps: int | None,
    as_json: bool,
    jobs: int | None,
    itf: Path | None,
) -> None:
    """Search each level of the model, and have Lean's kernel check the answer.

    Exit status 1: a level is unknown, or step raises. An unwinnable level is an answer.
    """
    if not seconds > 0:
        raise refused("--max-seconds must be more than 0")
    limits = budget.Budget(states, seconds, steps)
    solution = solve(directory, paths, limits, levels or (), jobs=jobs)
    if itf:
        from .._pipeline.traces import of_solution  # Hypothesis is slow to import.

        project = open_project(directory, paths, need_record=bool(paths))
        say_written(of_solution(project, itf, solution), itf)
    finish(int(not solution.ok), as_json, solution.as_json, lambda: print_solution(solution))
