"""Search each level, and keep only what the kernel accepts."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from .._errors import refused
from .._progress import showing_progress
from .._proof.collector import gather_layouts
from .._proof.generator import Job
from .._proof.proofs import Proof
from .._proof.source import ModelSource
from .._recordings.episodes import Record
from .._runner.project import open_project
from .._solve.answers import Answer, Solution, answer
from .._solve.budget import Budget
from .._solve.clicks import LOST_TRACK, by_regions, lost_track
from .._solve.levels import Level, levels_of
from .._solve.real_wins import played_in_order
from .levels import checked


def solve(
    root: Path,
    paths: Sequence[Path] | None,
    budget: Budget,
    wanted: Collection[int] = (),
    *,
    jobs: int | None = None,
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
        answers[number] = _searched(by_regions(levels[number]))
    job, proof = Job(source, evidence, Record()), None
    while additions := {n: one.addition for n, one in answers.items() if one.addition}:
        if isinstance(result := checked(job, additions, "solve", jobs), Proof):
            proof = result
            break
        for number, error in result.items():
            # Trying every click by itself needs no rewriting, but on the engine it is hopeless.
            is_open = answers[number].by_regions and lost_track(error) and not source.engine
            answers[number] = answers[number].after_rejection(error)
            if is_open:
                again = _searched(levels[number])
                reason = again.reason and f"{LOST_TRACK}; {again.reason}"
                answers[number] = replace(again, reason=reason)
    if game := project.model.game:
        jumps = project.model.layouts.items()
        unrecorded = {n: one for n, one in jumps if n and one is project.readings.layouts[n]}
        answers = played_in_order(game, answers, unrecorded)
    return Solution(answers, proof)


def _searched(level: Level) -> Answer:
    with showing_progress(f"Level {level.number}"):
        return answer(level)
