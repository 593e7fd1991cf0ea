"""`extract solve`"""

from pathlib import Path
from typing import Annotated

import typer

from .._errors import refused
from .._pipeline.solve import solve
from .._runner.project import open_project
from .._solve import budget
from .._terminal.solutions import print_solution
from .options import Directory, Itf, Jobs, Json, Paths, finish, say_written

Levels = Annotated[
    list[int] | None,
    typer.Option("--level", metavar="N", help="Solve only this level. May be repeated."),
]
States = Annotated[
    int,
    typer.Option("--max-states", metavar="N", min=1, help="The states that a search may visit."),
]
Seconds = Annotated[
    float,
    typer.Option("--max-seconds", metavar="S", help="The CPU time of a search, or of a planner."),
]
Steps = Annotated[
    int | None,
    typer.Option(
        "--max-steps",
        metavar="N",
        min=0,
        help="The steps (states times actions) that a certificate may ask of the kernel. The "
        f"default is as many as run {budget.LINES:,} lines of the model.",
    ),
]


def command(
    paths: Paths = None,
    directory: Directory = Path(),
    levels: Levels = None,
    states: States = budget.STATES,
    seconds: Seconds = budget.SECONDS,
    steps: Steps = None,
    as_json: Json = False,
    jobs: Jobs = None,
    itf: Itf = None,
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
