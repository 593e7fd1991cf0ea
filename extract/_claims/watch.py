"""Playing runs in Python, to look for one that decides a claim."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Final

from .._check.rules import Failure, apply_rule
from .._errors import Place
from .._recordings.actions import as_python, format_action
from .._runner.crashes import USER_ERRORS, Crash
from .._runner.readings import context
from .._solve.levels import Level
from .._solve.search import Run
from .._text import one_line
from .._vocabulary.outcomes import LOST, WON
from .findings import Example
from .statements import Stated
from .syntax import Condition, Joined, Name, Not, names_in

_WALKS: Final = (*[30] * 20, *[150] * 6, 600)
_STEPS_AFTER_A_GUIDE: Final = 20
_STEPS_TO_SHORTEN: Final = 100_000


@dataclass(frozen=True)
class Sighting:
    """A run that refutes the claim, or, if the claim is about some run, proves it."""

    cause: str
    trace: tuple[Place, ...] = ()
    run: Run = ()
    world: Any = None

    def example(self, level: int, origin: str | None = None) -> Example:
        world = None if self.world is None else as_python(self.world)
        actions = tuple(map(format_action, self.run))
        return Example(level, actions, world, tuple(map(str, self.trace)), origin)


class Watch:
    """One claim on one level. Besides sightings, it notes what else the runs show.

    It does its part of the random trials, which so many `sharers` divide among them.
    """

    def __init__(self, stated: Stated, level: Level, sharers: int = 1) -> None:
        self.stated, self.claim, self.level, self.sharers = stated, stated.claim, level, sharers
        self._model = level.game.model
        # Each world that a run came to, after its number of actions.
        self.visited: list[tuple[int, Any]] = []
        self.in_scope = False
        self.false_helper: Sighting | None = None

    @property
    def counts_actions(self) -> bool:
        """Whether `k` can matter to the claim."""
        claim = self.claim
        conditions = (claim.condition, claim.helper)
        takes_k = any(map(self.stated.claims.counts_actions, conditions))
        return bool(claim.rule or claim.count or takes_k)

    def value(self, condition: Condition, w: Any, k: int = 0, action: Any = None) -> bool:
        match condition:
            case Name(text):
                extra = self.stated.claims.predicates[text].extra
                more = () if extra is None else (k if extra == "k" else action,)
                return bool(getattr(self._model.module, text)(self.level.layout, w, *more))
            case Not(operand):
                return not self.value(operand, w, k, action)
            case Joined(operator, left, right):
                first = self.value(left, w, k, action)
                return self.value(right, w, k, action) if first == (operator == "and") else first

    def arrive(self, k: int, w: Any) -> Sighting | None:
        if (condition := self.claim.condition) is None:
            return None
        try:
            value = self.value(condition, w, k)
        except USER_ERRORS as error:
            return self._crashed("the condition", error, w)
        if value == (self.claim.kind == "always"):
            return None
        return Sighting(f"{self._described(condition, value)}", world=w)

    def helps(self, k: int, w: Any) -> Sighting | None:
        """What is wrong with the condition after `using` here, if anything."""
        if (helper := self.claim.helper) is None:
            return None
        try:
            if self.value(helper, w, k):
                return None
            return Sighting(self._described(helper, False), world=w)
        except USER_ERRORS as error:
            return self._crashed("the condition after `using`", error, w)

    def take(self, k: int, w: Any, action: Any) -> tuple[Any, Sighting | None]:
        """The next world, or None where the run ends, and what the step shows."""
        claim = self.claim
        try:
            banned = claim.banned is not None and self.value(claim.banned, w, k, action)
        except USER_ERRORS as error:
            return None, self._crashed("the condition after `without`", error, w)
        try:
            after = LOST if banned else self.level.step(w, action)
        except USER_ERRORS as error:
            return None, self._crashed("step", error, w)
        if after is WON and claim.kind in ("winnable", "unwinnable", "needs"):
            return None, Sighting("the level is won")
        if after is WON or after is LOST:
            return None, None
        return after, self.judge_rule(k, w, action, after) or self.arrive(k + 1, after)

    def induce(self, k: int, w: Any, action: Any) -> Sighting | None:
        """What one step shows against the claim, or else against the condition after `using`."""
        after, sighting = self.take(k, w, action)
        return sighting or (None if after is None else self.helps(k + 1, after))

    def judge_rule(self, k: int, w: Any, action: Any, after: Any) -> Sighting | None:
        if (name := self.claim.rule) is None:
            return None
        model, layout, number = self._model, self.level.layout, self.level.number
        try:
            seen = [model.observe(layout, x) if model.observe else x for x in (w, after)]
        except USER_ERRORS as error:
            return self._crashed("observe", error, after)
        ctx = context(
            level=number,
            level_next=number,
            state="NOT_FINISHED",
            state_next="NOT_FINISHED",
            layout=layout,
            layout_next=layout,
            k=k,
        )
        rule = next(rule for rule in model.rules if rule.name == name.text)
        result = apply_rule(rule, seen[0], action, seen[1], ctx)
        self.in_scope |= result is None
        if isinstance(result, Failure):
            return Sighting(f"the rule fails: {one_line(result.cause)}", result.trace, world=after)
        return None

    def follow(self, run: Iterable[Any]) -> Sighting | None:
        return self._play(run, 0, random.Random(0))

    def wander(self, guides: Iterable[Run], effort: int) -> Sighting | None:
        """Follow each guide and go on at random; then take random walks. It is seeded."""
        chance = random.Random(effort)
        walks = [(guide, _STEPS_AFTER_A_GUIDE) for guide in guides]
        lengths = (_WALKS * effort)[self.level.number % self.sharers :: self.sharers]
        for guide, steps in [*walks, *(((), steps) for steps in lengths)]:
            if sighting := self._play(guide, steps, chance):
                return sighting
        return None

    def shortened(self, sighting: Sighting) -> Sighting:
        """Leave out actions for as long as the rest still shows as much."""
        size, spare = len(sighting.run) // 2, _STEPS_TO_SHORTEN
        while size:
            at = len(sighting.run) - size
            while at >= 0 and (spare := spare - len(sighting.run)) > 0:
                sighting = self.follow(sighting.run[:at] + sighting.run[at + size :]) or sighting
                at = min(at, len(sighting.run)) - size
            size //= 2
        return sighting

    def _play(self, guide: Iterable[Any], steps: int, chance: random.Random) -> Sighting | None:
        w, run = self.level.start, list[Any]()
        if sighting := self.arrive(0, w):
            return sighting
        self._visit(run, w)

        def actions() -> Iterator[Any]:
            yield from guide
            for _ in range(steps):
                if not (choices := self.level.suggested(w)):
                    return
                yield chance.choice(choices)

        for action in actions():
            if len(run) + 1 == self.claim.count:
                break
            after, sighting = self.take(len(run), w, action)
            if sighting and all(map(self.level.game.is_action, [*run, action])):
                return replace(sighting, run=(*run, action))
            # An action that ends the level is taken back, so that a walk gets far.
            if after is not None:
                run.append(action)
                self._visit(run, w := after)
        return None

    def _visit(self, run: list[Any], w: Any) -> None:
        self.visited.append((len(run), w))
        is_shorter = self.false_helper is None or len(run) < len(self.false_helper.run)
        if is_shorter and (sighting := self.helps(len(run), w)):
            self.false_helper = replace(sighting, run=tuple(run))

    def _crashed(self, what: str, error: BaseException, w: Any) -> Sighting | None:
        if self.claim.is_about_some_run:
            return None
        crash = Crash.of(error)
        return Sighting(f"{what} raises {one_line(crash.error)}", crash.trace, world=w)

    def _described(self, condition: Condition, value: bool) -> str:
        names = list(dict.fromkeys(name.text for name in names_in(condition)))
        subject = (
            names[0] if isinstance(condition, Name) else f"the condition on {', '.join(names)}"
        )
        return f"{subject} is {str(value).lower()}"
