"""The whole job: search each level, and keep only what the kernel accepts."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any

import msgspec

from .._errors import ExtractError, Problem
from .._lean.messages import Run
from .._model.project import Project
from .._proof.building import build
from .._proof.gathering import gather_layouts
from .._proof.job import Job
from .._proof.placing import aside
from .._proof.proofs import Proof
from .._proof.runaways import placing_stops
from .._proof.translating import ModelSource
from .._recordings.episodes import Record
from .answers import Answer, answer
from .budget import Budget
from .levels import levels_of


@dataclass(frozen=True)
class Solution:
    """There is no proof if no level has a verdict."""

    answers: Mapping[int, Answer]
    proof: Proof | None

    @property
    def ok(self) -> bool:
        return all(one.ok for one in self.answers.values())

    def as_json(self) -> dict[str, Any]:
        return {
            "version": 1,
            "ok": self.ok,
            "about": "model",
            "levels": {str(number): one.as_json() for number, one in self.answers.items()},
            "theorems": msgspec.to_builtins(self.proof.theorems) if self.proof else {},
        }


def solve(
    project: Project,
    budget: Budget,
    wanted: Collection[int] = (),
    *,
    jobs: int | None = None,
    on_level: Callable[[int | None], None] = lambda _: None,
) -> Solution:
    """Solve the `wanted` levels, or all. The Lean is built aside."""
    if project.model.layout_type is None and not project.readings.layouts:
        # With no `Layout` there is nothing in which levels could differ.
        project = replace(project, readings=replace(project.readings, layouts={0: None}))
    source = ModelSource.of(project.model)
    evidence = gather_layouts(project, source)
    levels = levels_of(project, source, budget)
    if missing := sorted(set(wanted) - set(levels)):
        hint = f"the levels are {', '.join(map(str, levels))}"
        raise ExtractError(Problem(f"there is no level {missing[0]}", hint=hint, code="no-level"))
    answers = {}
    for number in sorted(set(wanted) or levels):
        on_level(number)
        answers[number] = answer(levels[number])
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
        answers |= {n: answers[n].after_rejection(reason) for n, reason in rejected.items()}
    return Solution(answers, None)


def _rejected(answers: Mapping[int, Answer], run: Run) -> dict[int, str]:
    """For each level in whose modules Lean found an error, what it said first."""
    return {
        number: error.headline
        if error.is_undecided
        else f"the kernel rejects what the search found: {error.headline}"
        for error in reversed(run.errors)
        for number, one in answers.items()
        if one.addition and one.addition.holds(error.path or "")
    }
