"""Search each level, and keep only what the kernel accepts."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from .._errors import ExtractError, Problem, refused
from .._lean.messages import Message, Run
from .._proof.build import build
from .._proof.collector import gather_layouts
from .._proof.folders import aside
from .._proof.generator import Job
from .._proof.runaways import placing_stops
from .._proof.source import ModelSource
from .._recordings.episodes import Record
from .._runner.project import open_project
from .._solve.answers import Answer, Solution, answer
from .._solve.budget import Budget
from .._solve.clicks import by_regions
from .._solve.levels import levels_of


def solve(
    root: Path,
    paths: Sequence[Path] | None,
    budget: Budget,
    wanted: Collection[int] = (),
    *,
    jobs: int | None = None,
    on_level: Callable[[int | None], None] = lambda _: None,
) -> Solution:
    """Solve the `wanted` levels, or all. The Lean is built aside."""
    project = open_project(root, paths, need_record=bool(paths))
    if project.model.layout_type is None and not project.readings.layouts:
        # With no `Layout` there is nothing in which levels could differ.
        project = replace(project, readings=replace(project.readings, layouts={0: None}))
    source = ModelSource.of(project)
    evidence = gather_layouts(project, source)
    levels = levels_of(project, source, budget)
    if missing := sorted(set(wanted) - set(levels)):
        hint = f"the levels are {', '.join(map(str, levels))}"
        raise refused(f"there is no level {missing[0]}", hint=hint, code="no-level")
    answers = {}
    for number in sorted(set(wanted) or levels):
        on_level(number)
        answers[number] = answer(by_regions(levels[number]))
    on_level(None)
    while additions := [one.addition for one in answers.values() if one.addition]:
        job, folder = Job(source, evidence, Record(), additions), aside(source.root, "solve")
        with placing_stops(job, folder):
            proof, run = build(folder, job.generate(), jobs=jobs)
        if proof.ok:
            return Solution(answers, proof)
        if not (rejected := _rejected(answers, run)):
            causes = (f"Lean does not accept the model: {f.cause}" for f in proof.failures)
            raise ExtractError(*(Problem(cause, code="lean-rejects") for cause in causes))
        answers |= {n: answers[n].after_rejection(error) for n, error in rejected.items()}
    return Solution(answers, None)


def _rejected(answers: Mapping[int, Answer], run: Run) -> dict[int, Message]:
    """For each level in whose modules Lean found an error, what it said first."""
    return {
        number: error
        for error in reversed(run.errors)
        for number, one in answers.items()
        if one.addition and one.addition.holds(error.path or "")
    }
