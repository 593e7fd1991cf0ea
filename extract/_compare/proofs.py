"""For the levels in which no difference was found: every pair of states, if they are few."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from .._errors import ExtractError
from .._games.addresses import setting_up
from .._progress import note_progress
from .._proof.collector import gather_layouts
from .._proof.evidence import Evidence
from .._proof.generator import Job
from .._proof.source import ModelSource
from .._proof.theorems import Addition
from .._recordings.episodes import Record
from .._runner.project import Project, open_project
from .._solve.budget import Budget
from .._solve.clicks import by_regions
from .._solve.levels import Level, levels_of
from .._solve.search import Exploration, exhaust
from .._starter.projects import files_of_game, write_project
from .._vocabulary.actions import RESET
from .agreement import PairLevel, agreement, shared_modules
from .findings import Finding
from .levels import Tour

# No step of the engine is so cheap that a certificate gets more by default.
_MOST_STEPS = 2000


@dataclass
class Prepared:
    """A finding is `same` only once the kernel has accepted its addition."""

    findings: dict[int, Finding]
    additions: dict[int, Addition] = field(default_factory=dict)
    job: Job | None = None

    def withdraw(self, number: int, reason: str) -> None:
        del self.additions[number]
        self.findings[number] = replace(
            self.findings[number], verdict="unknown", reason=reason, states=None, theorems=()
        )


def _with_layouts(project: Project, layouts: Mapping[int, Any]) -> Project:
    every = dict(sorted({**project.readings.layouts, **layouts}.items()))
    return replace(project, readings=replace(project.readings, layouts=every))


def _everywhere(level: Level) -> Exploration:
    return exhaust(level, goal=lambda _: False)


class Prover:
    def __init__(self, tour: Tour, budget: Budget) -> None:
        self._tour, self._budget = tour, budget

    def prepared(self, findings: Mapping[int, Finding]) -> Prepared:
        self._result = Prepared(dict(findings))
        self._open = [n for n, one in findings.items() if one.verdict == "unknown" and one.covered]
        for number in list(self._open):
            if reason := self._obstacle(number):
                self._give_up(number, reason)
        if self._open:
            with TemporaryDirectory(prefix="extract-") as scratch:
                self._prepare(Path(scratch).resolve())
        return self._result

    def _obstacle(self, number: int) -> str | None:
        arena = self._tour.arenas[number]
        if not arena.model.render:
            return "a proof compares screens, and the model has no render"
        if self._budget.steps == 0:
            return "--max-steps is 0, so no proof was tried"
        return "the game raises" if arena.crash else None

    def _give_up(self, number: int, reason: str) -> None:
        self._open.remove(number)
        self._result.findings[number] = replace(self._result.findings[number], reason=reason)

    def _prepare(self, scratch: Path) -> None:
        side = "model"
        try:
            own = self._small_levels()
            side = "game"
            if self._open:
                self._pair(own, *self._real_levels(scratch))
        except ExtractError as error:
            first = error.problems[0].relative_to(scratch / "model")
            place = f" ({first.place})" if first.place else ""
            for number in list(self._open):
                self._give_up(number, f"the {side} is not translated: {first.cause}{place}")

    def _pair(
        self, own: Mapping[int, Level], real: Mapping[int, Level], evidence: Evidence
    ) -> None:
        for number in list(self._open):
            note_progress(f"Level {number}: trying every action in every pair of states")
            pair = PairLevel.of(own[number], real[number])
            if self._is_closed(number, explored := _everywhere(pair)):
                self._open.remove(number)
                shared = shared_modules(pair.game.source, real[number].game.source, evidence)
                self._result.additions[number] = addition = agreement(pair, explored, shared)
                self._result.findings[number] = replace(
                    self._result.findings[number],
                    verdict="same",
                    states=len(explored.worlds),
                    theorems=tuple(theorem.name for theorem in addition.theorems),
                )

    def _is_closed(self, number: int, explored: Exploration) -> bool:
        arena, findings = self._tour.arenas[number], self._result.findings
        if fault := explored.fault:
            found = arena.difference(fault.run)
            if found := found and arena.with_hindsight(found):
                self._open.remove(number)
                findings[number] = self._tour.differing(arena, found, findings[number])
            else:
                self._give_up(number, self._obstacle(number) or "the layout is not all known")
        elif explored.stopped:
            self._give_up(number, explored.stopped)
        return explored.is_complete

    def _small_levels(self) -> dict[int, Level]:
        """The model alone shows, at little cost, where the pairs are too many."""
        layouts = {number: arena.layout for number, arena in self._tour.arenas.items()}
        project = _with_layouts(self._tour.project, layouts)
        source = ModelSource.of(project)
        source.require_no_doubt()
        self._result.job = Job(source, gather_layouts(project, source), Record())
        limited = replace(self._budget, steps=self._budget.steps or _MOST_STEPS)
        alone = levels_of(project, source, limited)
        for number in list(self._open):
            note_progress(f"Level {number}: counting the model's states")
            self._is_closed(number, _everywhere(by_regions(alone[number])))
        return levels_of(project, source, self._budget)

    def _real_levels(self, scratch: Path) -> tuple[dict[int, Level], Evidence]:
        note_progress("Translating the game")
        game = self._tour.source
        write_project(scratch, files_of_game(game.id, game.class_name, game.path))
        project = open_project(scratch, need_record=False)
        assert project.model.game is not None
        # A level begins as the wins before it have left the game.
        arrivals = {}
        for number in self._open:
            if not isinstance(route := self._tour.routes[number], str):
                run = project.model.game.new_run()
                with setting_up():
                    arrivals[number] = [run.play(action) for action in (RESET, *route)][-1].world
        project = _with_layouts(project, arrivals)
        source = ModelSource.of(project)
        source.require_no_doubt()
        return levels_of(project, source, self._budget), gather_layouts(project, source)
