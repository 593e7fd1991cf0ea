"""Finding out how each claim can be proved, or why it cannot.

Each claim is a generator: it yields proofs, cheapest first, and hears what Lean has against each.
So one build tries the next proof of every claim. A finding with no method is not for Lean to judge.
"""

from bisect import bisect
from collections.abc import Generator, Sequence
from random import Random
from typing import Final

from msgspec.structs import replace

from .._progress import showing_progress
from .._runner.crashes import prints_aside
from .._runner.timer import Overrun, time_limit
from .._solve.search import Run
from .arguments import Arguments
from .far import THOROUGH, Far
from .findings import Finding
from .inventor import first_breach
from .search import BUDGET, Searched, searched
from .statements import Stated
from .symbolic import solved_run
from .trials import Trials
from .watch import Sighting, Watch

Attempts = Generator[Finding, str, Finding]
# The kernel replays a run in one piece.
_LONGEST_REPLAYED: Final = 2000
_SUSPECTS: Final = 24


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
                    with showing_progress(f"Claim {name}"):
                        candidates[name] = attempts.send(rejection) if rejection else next(attempts)
                except StopIteration as stop:
                    settled[name] = stop.value
                except Overrun as overrun:
                    what = overrun.culprit or "the model"
                    cause = f"{what} ran for {BUDGET.seconds:g} s: it may be in an endless loop"
                    settled[name] = Finding("open", cause=cause)
            tried = {name: one for name, one in candidates.items() if one.method}
            rejections = self._trials.rejections(tried) if tried else {}
            settled |= {name: one for name, one in candidates.items() if name not in rejections}
            pending = {name: pending[name] for name in rejections}
        return settled

    def _attempts(self, stated: Stated) -> Attempts:
        watches = [self._far.watch(stated, number) for number in stated.levels]
        about = self._of_some_run if stated.claim.is_about_some_run else self._of_all_runs
        return about(stated, watches)

    def _of_some_run(self, stated: Stated, watches: list[Watch]) -> Attempts:
        runs, unknown = {}, {}
        does = "meets the condition" if stated.claim.condition else "wins"
        for watch in watches:
            number = watch.level.number
            if not (sighting := self._far.wander(watch, 1)):
                found = searched(watch)
                if found.is_exhausted:
                    cause = f"no run on level {number} {does}: {found.reason}"
                    refuted = Finding("refuted", cause=cause)
                    yield from self._by_opposite(stated, number, (), refuted)
                    return refuted
                sighting = found.sighting or self._far.wander(watch, THOROUGH)
                if not (sighting := sighting or self._far_run(watch, watches)):
                    unknown[number] = f"no run was found on level {number}: {found.reason}"
                    continue
            runs[number] = self._far.run_data(sighting.run)
        for number in unknown:
            refuted = Finding("refuted", cause=f"no run on level {number} {does}")
            yield from self._by_opposite(stated, number, (), refuted)
        causes = [*unknown.values()] or [(yield Finding("proved", method="runs", data=runs))]
        return Finding("open", cause=causes[0], goal=stated.goal)

    def _by_opposite(
        self, stated: Stated, number: int, run: Run, refuted: Finding
    ) -> Generator[Finding, str, None]:
        """Try to prove that after the run, no run does what the claim promises."""
        opposite = stated.opposite(number, self._far.run_data(run))
        watch = self._far.watch(opposite, number)
        if self._far.wander(watch, 1):
            return
        proofs, rejection = self._proofs(opposite, [watch], Arguments(self._far, [watch])), ""
        while True:
            try:
                proof = proofs.send(rejection) if rejection else next(proofs)
            except StopIteration:
                return
            if proof.status != "proved" or not proof.is_total:
                return
            rejection = yield replace(
                refuted,
                method=proof.method,
                data=proof.data or {number: None},
                invariant=proof.invariant,
                is_bare=proof.is_bare,
                loops=proof.loops,
                crosses_loops=proof.crosses_loops,
                after=opposite.after or (),
            )

    def _of_all_runs(self, stated: Stated, watches: list[Watch]) -> Attempts:
        claim = stated.claim
        yield from self._by_walks(watches, 1)
        if claim.rule and not any(watch.in_scope for watch in watches):
            yield from self._by_walks(watches, THOROUGH)
            if not any(watch.in_scope for watch in watches):
                cause = "no run was found on which the rule is in scope without ending the level"
                return Finding("skipped" if self._is_partial else "open", cause=cause)
        arguments = Arguments(self._far, watches)
        reason = yield from self._proofs(stated, watches, arguments)
        for watch in watches:
            if sighting := self._far_run(watch, watches):
                yield from self._by_run(watch, sighting)
        searching = f"a search does not settle it either: {reason}"
        if claim.is_about_dead_ends:
            for watch in watches:
                if (run := self._suspect(watch)) is not None:
                    refuted = self._dead_end(watch, run)
                    yield from self._by_opposite(stated, watch.level.number, run, refuted)
                    cause = f"no way to the goal was found after this run\n{searching}"
                    return replace(refuted, status="open", cause=cause, goal=stated.goal)
            cause = "no dead end was found, but no measure that an induction shows to fall either"
            return Finding("open", cause=f"{cause}\n{searching}", goal=stated.goal)
        stuck = "no run was found that breaks it, but the induction gets stuck"
        if arguments.obstacle and not any(watch.false_helper for watch in watches):
            cause = f"{stuck}\n{arguments.obstacle}\n{searching}"
            return Finding("open", cause=cause, goal=stated.goal)
        if obstacle := self._obstacle(watches):
            guessed = arguments.tried[0].invariant if arguments.tried else ()
            cause = f"{obstacle.cause}\n{searching}"
            return replace(obstacle, cause=cause, goal=stated.goal, invariant=guessed)
        return Finding("open", cause=f"{stuck}\n{searching}", goal=self._trials.goal(stated))

    def _proofs(
        self, stated: Stated, watches: list[Watch], arguments: Arguments
    ) -> Generator[Finding, str, str]:
        """By induction and by search. It ends with why there is none of the second kind."""
        claim = stated.claim
        is_misled = any(watch.false_helper for watch in watches)
        # With no condition to keep, an induction seldom works.
        is_promising = bool(claim.condition or claim.rule or claim.helper or claim.within)
        if is_promising and not claim.is_about_dead_ends and not self._obstacle(watches):
            yield from arguments.next_ones(1)
        results: list[Searched] = []
        for watch in watches:
            results.append(found := searched(watch))
            if found.sighting:
                yield from self._by_run(watch, found.sighting)
            if found.dead_end is not None:
                refuted = self._dead_end(watch, found.dead_end)
                yield from self._by_opposite(stated, watch.level.number, found.dead_end, refuted)
                yield refuted
            if found.certificate is None and claim.is_over_time:
                break
        reason = next((found.reason for found in results if found.certificate is None), None)
        if reason is None:
            data = {n: found.certificate for n, found in zip(stated.levels, results, strict=True)}
            objection = yield Finding("proved", method="search", data=data)
            reason = f"Lean rejects what it found: {objection.splitlines()[0]}"
        if not is_misled and not arguments.tried:
            yield from arguments.next_ones(1)
        yield from self._by_walks(watches, THOROUGH)
        if not is_misled:
            yield from arguments.next_ones()
        return reason

    def _far_run(self, watch: Watch, watches: list[Watch]) -> Sighting | None:
        """All levels run the same code, so the solver, which is slow, gets only the first."""
        sighting = self._far.long_run(watch)
        return sighting or (solved_run(self._far, watch) if watch is watches[0] else None)

    def _by_walks(self, watches: list[Watch], effort: int) -> Generator[Finding, str, None]:
        for watch in watches:
            if sighting := self._far.wander(watch, effort):
                yield from self._by_run(watch, sighting)

    def _by_run(self, watch: Watch, sighting: Sighting) -> Generator[Finding, str, None]:
        """CPython has refuted the claim, whatever Lean says."""
        number = watch.level.number
        refuted = Finding("refuted", cause=sighting.cause, example=sighting.example(number))
        if len(sighting.run) <= _LONGEST_REPLAYED:
            yield replace(refuted, method="runs", data={number: self._far.run_data(sighting.run)})
        yield refuted

    def _suspect(self, watch: Watch) -> Run | None:
        """A run after which walks do not find the goal, though they do one action earlier."""

        def escapes(run: Run) -> bool:
            opposite = watch.stated.opposite(watch.level.number, self._far.run_data(run))
            return bool(self._far.wander(self._far.watch(opposite, watch.level.number), 1))

        visits = Random(0).sample(watch.visited, min(len(watch.visited), _SUSPECTS))
        for run in (visit.run for visit in sorted(visits, key=lambda visit: visit.depth)):
            if not escapes(run):
                run = run[: bisect(range(len(run)), False, key=lambda n: not escapes(run[:n]))]
                return watch.without_detours(run)
        return None

    def _dead_end(self, watch: Watch, run: Run) -> Finding:
        number = watch.level.number
        with time_limit(BUDGET.seconds), prints_aside():
            there = self._far.watch(watch.stated.opposite(number, self._far.run_data(run)), number)
        does = "meets the condition" if watch.claim.goal else "wins"
        sighting = Sighting(f"a dead end: from here, no run {does}", (), run, there.level.start)
        return Finding("refuted", cause=sighting.cause, example=sighting.example(number))

    def _obstacle(self, watches: list[Watch]) -> Finding | None:
        """A step that shows, without Lean, that the induction must fail."""
        for watch in watches:
            if sighting := watch.false_helper:
                cause = f"what follows `using` does not always hold: {sighting.cause}"
                return Finding("open", cause=cause, example=sighting.example(watch.level.number))
        if breach := first_breach(self._far, watches, Finding("proved")):
            cause = (
                "no run was found that breaks it, but it is too weak for an induction: "
                f"after a step from a world that it allows, {breach.sighting.cause}"
            )
            return Finding("open", cause=cause, example=breach.example)
        return None
