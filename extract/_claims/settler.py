"""Finding out how each claim can be proved, or why it cannot.

Each claim is a generator: it yields proofs, cheapest first, and hears what Lean has against each.
So one build tries the next proof of every claim.
"""

from collections.abc import Generator, Sequence

from msgspec.structs import replace

from .._runner.timer import Overrun
from .._types.base import to_data
from .far import THOROUGH, Far
from .findings import Finding
from .search import BUDGET, Searched, searched
from .statements import Stated
from .trials import Trials
from .watch import Sighting, Watch

Attempts = Generator[Finding, str, Finding]


class Settler:
    """`is_partial` says that the record may lack levels that the claims are meant for."""

    def __init__(self, far: Far, trials: Trials, *, is_partial: bool) -> None:
        self._far, self._trials, self._is_partial = far, trials, is_partial

    def settle(self, stated: Sequence[Stated]) -> dict[str, Finding]:
        pending = {one.name: self._attempts(one) for one in stated}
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

    def _attempts(self, stated: Stated) -> Attempts:
        watches = [Watch(stated, self._far.levels[number]) for number in stated.levels]
        about = self._of_some_run if stated.claim.is_about_some_run else self._of_all_runs
        return about(stated, watches)

    def _of_some_run(self, stated: Stated, watches: list[Watch]) -> Attempts:
        runs, unknown = {}, []
        for watch in watches:
            number = watch.level.number
            if not (sighting := self._far.wander(watch, 1)):
                found = searched(watch)
                if found.is_exhausted:
                    does = "meets the condition" if stated.claim.condition else "wins"
                    cause = f"no run on level {number} {does}: {found.reason}"
                    return Finding("refuted", cause=cause)
                if not (sighting := found.sighting or self._far.wander(watch, THOROUGH)):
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
        hopeless = self._obstacle(watches)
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
        for watch in watches:
            if sighting := self._far.long_run(watch):
                return _refutation(watch, sighting)
        searching = f"a search does not settle it either: {reason}"
        if obstacle := self._obstacle(watches):
            return replace(obstacle, cause=f"{obstacle.cause}\n{searching}", goal=stated.goal)
        cause = f"no run was found that breaks it, but the induction gets stuck\n{searching}"
        return Finding("open", cause=cause, goal=self._trials.goal(stated))

    def _refuted(self, watches: list[Watch], effort: int) -> Finding | None:
        for watch in watches:
            if sighting := self._far.wander(watch, effort):
                return _refutation(watch, sighting)
        return None

    def _obstacle(self, watches: list[Watch]) -> Finding | None:
        """A step that shows, without Lean, that the induction must fail."""
        for watch in watches:
            if sighting := watch.false_helper:
                cause = f"what follows `using` does not always hold: {sighting.cause}"
                return Finding("open", cause=cause, example=sighting.example(watch.level.number))
        for watch in watches:
            if found := self._far.broken_step(watch):
                cause = (
                    "no run was found that breaks it, but it is too weak for an induction: "
                    f"after a step from a world that it allows, {found[0]}"
                )
                return Finding("open", cause=cause, example=found[1])
        return None


def _refutation(watch: Watch, sighting: Sighting) -> Finding:
    return Finding("refuted", cause=sighting.cause, example=sighting.example(watch.level.number))
