"""Finding out how each claim can be proved, or why it cannot.

Each claim is a generator: it yields proofs, cheapest first, and hears what Lean has against each.
So one build tries the next proof of every claim.
"""

from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Final

from msgspec.structs import replace

from .._runner.crashes import prints_aside
from .._runner.project import Project
from .._runner.timer import Overrun, time_limit
from .._solve.levels import Level, levels_of
from .._solve.search import Run, planned
from .._types.base import to_data
from .findings import Finding
from .search import BUDGET, Searched, searched
from .statements import Stated
from .trials import Trials
from .watch import Sighting, Watch
from .weakness import weakness

Attempts = Generator[Finding, str, Finding]
THOROUGH: Final = 10


class Guides:
    """Seeded walks, which first follow the runs that get far."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._plans: dict[int, Run | None] = {}

    def _guides(self, level: Level) -> Iterator[Run]:
        """The model's own plan, and what was recorded."""
        if level.number not in self._plans:
            self._plans[level.number] = planned(level)[0]
        yield self._plans[level.number] or ()
        action = self._project.readings.action
        for attempt in self._project.record.attempts:
            if attempt.level == level.number and attempt.from_start:
                yield tuple(map(action, attempt.moves))

    def wander(self, watch: Watch, effort: int) -> Sighting | None:
        guides = list(self._guides(watch.level))
        with prints_aside(), time_limit(BUDGET.seconds):
            sighting = watch.wander(guides, effort)
            return sighting and watch.shortened(sighting)


class Settler:
    """`is_partial` says that the record may lack levels that the claims are meant for."""

    def __init__(self, project: Project, trials: Trials, *, is_partial: bool) -> None:
        self._project, self._trials, self._is_partial = project, trials, is_partial
        self._guides = Guides(project)

    def settle(self, stated: Sequence[Stated]) -> dict[str, Finding]:
        if not stated:
            return {}
        levels = levels_of(self._project, stated[0].claims.source, BUDGET)
        pending = {one.name: self._attempts(one, levels) for one in stated}
        settled: dict[str, Finding] = {}
        rejections: dict[str, str] = {}
        while pending:
            candidates = {}
            for name, attempts in pending.items():
                try:
                    rejection = rejections.get(name)
                    candidates[name] = attempts.send(rejection) if rejection else next(attempts)
                except StopIteration as stop:
                    settled[name] = stop.value
                except Overrun as overrun:
                    what = overrun.culprit or "the model"
                    cause = f"{what} ran for {BUDGET.seconds:g} s: it may be in an endless loop"
                    settled[name] = Finding("open", cause=cause)
            rejections = self._trials.rejections(candidates) if candidates else {}
            settled |= {name: one for name, one in candidates.items() if name not in rejections}
            pending = {name: pending[name] for name in rejections}
        return settled

    def _attempts(self, stated: Stated, levels: Mapping[int, Level]) -> Attempts:
        watches = [Watch(stated, levels[number]) for number in stated.levels]
        about = self._of_some_run if stated.claim.is_about_some_run else self._of_all_runs
        finding = yield from about(stated, watches)
        return finding

    def _of_some_run(self, stated: Stated, watches: list[Watch]) -> Attempts:
        runs, unknown = {}, []
        for watch in watches:
            number = watch.level.number
            if not (sighting := self._guides.wander(watch, 1)):
                found = searched(watch)
                if found.is_exhausted:
                    does = "meets the condition" if stated.claim.condition else "wins"
                    cause = f"no run on level {number} {does}: {found.reason}"
                    return Finding("refuted", cause=cause)
                if not (sighting := found.sighting or self._guides.wander(watch, THOROUGH)):
                    unknown.append(f"no run was found on level {number}: {found.reason}")
                    continue
            runs[number] = [to_data(action, stated.claims.source.act) for action in sighting.run]
        cause = unknown[0] if unknown else (yield Finding("proved", method="runs", data=runs))
        return Finding("open", cause=cause, goal=stated.goal)

    def _of_all_runs(self, stated: Stated, watches: list[Watch]) -> Attempts:
        claim = stated.claim
        if refuted := self._refuted(watches, 1):
            return refuted
        if claim.rule and not any(watch.in_scope for watch in watches):
            if refuted := self._refuted(watches, THOROUGH):
                return refuted
            if not any(watch.in_scope for watch in watches):
                cause = "no run was found on which the rule is in scope without ending the level"
                return Finding("skipped" if self._is_partial else "open", cause=cause)
        hopeless = _obstacle(watches)
        # With no condition to keep, an induction seldom works.
        search_first = not (claim.condition or claim.rule or claim.helper)
        rejection = ""
        if not hopeless and not search_first:
            rejection = yield Finding("proved", method="induction")
        results: list[Searched] = []
        for watch in watches:
            results.append(searched(watch))
            if sighting := results[-1].sighting:
                return _refutation(watch, sighting)
        reason = next((found.reason for found in results if found.certificate is None), None)
        if reason is None:
            data = {n: found.certificate for n, found in zip(stated.levels, results, strict=True)}
            objection = yield Finding("proved", method="search", data=data)
            reason = f"Lean rejects what it found: {objection.splitlines()[0]}"
        if not hopeless and search_first:
            rejection = yield Finding("proved", method="induction")
        # Knowing more is of no use to an induction that ran out of time.
        if rejection.startswith("unsolved goals"):
            yield Finding("proved", method="induction-on-these-layouts")
        if refuted := self._refuted(watches, THOROUGH):
            return refuted
        searching = f"a search does not settle it either: {reason}"
        if obstacle := _obstacle(watches):
            return replace(obstacle, cause=f"{obstacle.cause}\n{searching}", goal=stated.goal)
        cause = f"no run was found that breaks it, but the induction gets stuck\n{searching}"
        return Finding("open", cause=cause, goal=self._trials.goal(stated))

    def _refuted(self, watches: list[Watch], effort: int) -> Finding | None:
        for watch in watches:
            if sighting := self._guides.wander(watch, effort):
                return _refutation(watch, sighting)
        return None


def _refutation(watch: Watch, sighting: Sighting) -> Finding:
    return Finding("refuted", cause=sighting.cause, example=sighting.example(watch.level.number))


def _obstacle(watches: list[Watch]) -> Finding | None:
    """A step that shows, without Lean, that the induction must fail."""
    for watch in watches:
        if sighting := watch.false_helper:
            cause = f"what follows `using` does not always hold: {sighting.cause}"
            return Finding("open", cause=cause, example=sighting.example(watch.level.number))
    for watch in watches:
        with suppress(Overrun), prints_aside(), time_limit(BUDGET.seconds):
            if found := weakness(watch):
                cause = (
                    "no run was found that breaks it, but it is too weak for an induction: "
                    f"after a step from a world that it allows, {found[0]}"
                )
                return Finding("open", cause=cause, example=found[1])
    return None
