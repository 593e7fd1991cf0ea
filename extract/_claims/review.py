"""A second opinion on each proof: CPython must agree with it, and it must say something.

The kernel checks the translation, and the record compares that with Python only where it has
been. A review can only take a proof away.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, Final

from .._runner.crashes import USER_ERRORS, prints_aside
from .._runner.driver import Raised
from .._runner.timer import Overrun, time_limit
from .._solve.search import Run
from .._types.base import ValueMismatch
from .._vocabulary.chance import bare
from .far import THOROUGH, Far
from .findings import Finding
from .inventor import first_breach
from .search import BUDGET, searched
from .statements import Stated
from .syntax import Claim, Condition, Joined, Not, written
from .watch import Sighting, Watch

_MOST_SHARERS: Final = 8
_DISAGREE: Final = "CPython and Lean disagree: Lean has a proof, but in CPython"
_FAULT: Final = "the translation is not what Python runs, a fault of the toolkit: please report it"


class Reviewer:
    def __init__(self, far: Far) -> None:
        self._far = far

    def objection(self, stated: Stated, proof: Finding) -> Finding | None:
        """What stands in the place of the proof, if it may not stand."""
        # All levels run the same code, so more of them need no more trials.
        sharers = min(len(stated.levels), _MOST_SHARERS)
        watches = [self._far.watch(stated, number, sharers) for number in stated.levels]
        try:
            with prints_aside():
                for watch in watches:
                    if found := self._disagreement(watch, proof):
                        return found
                is_inductive = proof.method in ("induction", "induction-on-these-layouts")
                if is_inductive and (found := self._not_inductive(watches, proof)):
                    return found
                cause = self._vacuity(stated, watches)
        except Overrun as overrun:
            cause = f"{overrun.culprit or 'the model'} ran for {BUDGET.seconds:g} s in CPython"
            return Finding("open", cause=f"Lean has a proof, but {cause}")
        return Finding("open", cause=f"it says nothing: {cause}") if cause else None

    def _disagreement(self, watch: Watch, proof: Finding) -> Finding | None:
        number = watch.level.number
        if watch.claim.is_about_some_run:
            if proof.method != "runs":
                return self._no_run(watch)
            if self._replays(watch, proof.data.get(number)):
                return None
            return Finding("open", cause=f"{_DISAGREE} its run fails on level {number}\n{_FAULT}")
        sighting = self._far.wander(watch, 1)
        if sighting is None and proof.method == "search":
            sighting = self._searched(watch)
        elif sighting is None and proof.method == "own-proof":
            # Its invariant is not known, so only a real run can speak against it.
            sighting = self._far.long_run(watch)
            sighting = sighting or (self._searched(watch) if watch.claim.is_over_time else None)
        if sighting is None:
            return None
        cause = f"{_DISAGREE} {sighting.cause}\n{_FAULT}"
        return Finding("refuted", cause=cause, example=sighting.example(number))

    def _searched(self, watch: Watch) -> Sighting | None:
        found = searched(watch)
        if found.dead_end is not None:
            return Sighting("this run comes to a dead end", run=found.dead_end)
        return found.sighting

    def _not_inductive(self, watches: list[Watch], proof: Finding) -> Finding | None:
        if breach := first_breach(self._far, watches, proof):
            cause = f"{_DISAGREE}, after a step from a world that the claim allows,"
            cause += f" {breach.sighting.cause}\n{_FAULT}"
            return Finding("open", cause=cause, example=breach.example)
        return None

    def _no_run(self, watch: Watch) -> Finding | None:
        """A proof by hand names no run, so only a search of all runs can speak against it."""
        if self._far.wander(watch, 1) or not (found := searched(watch)).is_exhausted:
            return None
        cause = f"{_DISAGREE} level {watch.level.number} has no such run: {found.reason}"
        return Finding("refuted", cause=f"{cause}\n{_FAULT}")

    def _replays(self, watch: Watch, data: Any) -> bool:
        try:
            run = self._far.run_of(data)
        except (ValueMismatch, *USER_ERRORS):
            return False
        with time_limit(BUDGET.seconds):
            return watch.follow(run) is not None

    def _vacuity(self, stated: Stated, watches: list[Watch]) -> str | None:
        claim = stated.claim
        if claim.banned and not any(self._can_move(watch, claim.banned) for watch in watches):
            return "no action was found that `without` allows at the start, so no run takes a step"
        for premise in (one for own in (claim.condition, claim.goal) for one in premises(own)):
            if not self._reached(stated, premise):
                return f"no run was found that meets the premise `{written(premise)}`"
        if claim.premise and not any(watch.in_scope for watch in watches):
            if not (reached := self._reached(stated, claim.premise)):
                return f"no run was found that meets the premise `{written(claim.premise)}`"
            watch = self._far.watch(stated, reached[0])
            self._far.wander(watch, THOROUGH, [reached[1]] * THOROUGH)
            if not watch.in_scope:
                return "every run that was found ends, or has no allowed action, while it waits"
        return None

    def _can_move(self, watch: Watch, banned: Condition) -> bool:
        level = watch.level
        every = [] if level.game.unlisted else level.game.actions()
        with time_limit(BUDGET.seconds):
            for w in (w for _, w in level.starts if not isinstance(w, Raised)):
                for action in (*self._far.choices(watch, w), *self._far.actions, *every):
                    with suppress(*USER_ERRORS):
                        if not watch.value(banned, w, action=bare(action)):
                            return True
        return False

    def _reached(self, stated: Stated, condition: Condition) -> tuple[int, Run] | None:
        """A level, and a run on it."""
        claim = stated.claim
        meeting = Claim(claim.name, claim.text, claim.place, "reachable", condition=condition)
        stated = replace(stated, claim=replace(meeting, banned=claim.banned))
        watches = [self._far.watch(stated, number) for number in stated.levels]
        searches: tuple[Callable[[Watch], Sighting | None], ...] = (
            lambda watch: self._far.wander(watch, 1),
            lambda watch: self._far.wander(watch, THOROUGH),
            self._far.long_run,
            lambda watch: searched(watch).sighting,
        )
        found = ((watch, search(watch)) for search in searches for watch in watches)
        return next(((watch.level.number, one.run) for watch, one in found if one), None)


def premises(condition: Condition | None) -> Iterator[Condition]:
    """For each `implies`, what a world must meet for its conclusion to be looked at."""
    match condition:
        case Not(operand):
            yield from premises(operand)
        case Joined(operator, left, right):
            yield from premises(left)
            guard = left if operator == "and" else Not(left)
            if operator == "or" and isinstance(left, Not):
                yield (guard := left.operand)
            yield from (Joined("and", guard, inner) for inner in premises(right))
