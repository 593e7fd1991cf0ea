"""Playing runs in Python, to look for one that decides a claim."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any, Final, NamedTuple

from .._check.rules import Failure, apply_rule
from .._errors import Place
from .._recordings.actions import as_python, format_action
from .._runner.crashes import USER_ERRORS, Crash
from .._runner.driver import Raised
from .._runner.readings import context
from .._solve.levels import Level
from .._solve.search import Run
from .._text import counted, one_line
from .._vocabulary.actions import RESET
from .._vocabulary.chance import Chosen, Dice, bare, opened
from .._vocabulary.outcomes import LOST, WON
from .findings import Example
from .restarts import stepped
from .statements import Stated
from .syntax import Condition, Joined, Name, Not, names_in, written

_WALKS: Final = (*[30] * 20, *[150] * 6, 600)
_STEPS_AFTER_A_GUIDE: Final = 20
_STEPS_TO_SHORTEN: Final = 100_000
_SHUNNED: Final = 0.4
_MOST_STARTS: Final = 300
_DRAWS: Final = 6
_STALLING: Final = 0.7
# For a walk: how likely a RESET is before each action.
_RESETS: Final = (0, 0.02, 0.1, 0.3)
_EXHAUSTED: Final = ("raises MemoryError", "raises RecursionError", "raises OverflowError")


@dataclass(frozen=True)
class Sighting:
    """A run that refutes the claim, or, if the claim is about some run, proves it."""

    cause: str
    trace: tuple[Place, ...] = ()
    run: Run = ()
    world: Any = None

    @property
    def is_exhausted(self) -> bool:
        """Whether it met a limit of the machine, which the translation does not have."""
        return "float" not in self.cause and any(text in self.cause for text in _EXHAUSTED)

    def example(self, level: int, origin: str | None = None) -> Example:
        world = None if self.world is None else as_python(self.world)
        actions = tuple(map(format_action, self.run))
        return Example(level, actions, world, tuple(map(str, self.trace)), origin)


class Visit(NamedTuple):
    """A world that the first `depth` actions of a walk came to."""

    k: int
    world: Any
    depth: int
    walk: list[Any]

    @property
    def run(self) -> Run:
        return tuple(self.walk[: self.depth])


# The next action of a walk in a world, if there is one.
Policy = Callable[[Any, random.Random], Iterable[Any]]


class Watch:
    """One claim on one level. Besides sightings, it notes what else the runs show.

    `k` counts the actions so far. With `leads to`, it counts the worlds in a row that wait instead.
    It does its part of the random trials, which so many `sharers` divide among them.
    """

    def __init__(self, stated: Stated, level: Level, sharers: int = 1) -> None:
        self.stated, self.claim, self.level, self.sharers = stated, stated.claim, level, sharers
        self._model = level.game.model
        self.visited: list[Visit] = []
        # Whether a step was in the rule's scope, or the goal followed the premise.
        self.in_scope = False
        self.false_helper: Sighting | None = None

    @property
    def counts_actions(self) -> bool:
        """Whether `k` can matter to the claim."""
        claim = self.claim
        conditions = (claim.condition, claim.helper)
        takes_k = any(map(self.stated.claims.counts_actions, conditions))
        return bool(claim.rule or claim.count or claim.within or takes_k)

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

    def meets(self, condition: Condition, w: Any) -> bool:
        """False where it raises."""
        with suppress(*USER_ERRORS):
            return self.value(condition, w)
        return False

    def outcome(self, w: Any, action: Any) -> Any:
        """The next world, `WON`, or None if the action is not allowed, loses or raises."""
        banned = self.claim.banned
        with suppress(*USER_ERRORS):
            if action is not None and not (banned and self.value(banned, w, action=bare(action))):
                return None if (after := self.level.step(w, action)) is LOST else after
        return None

    def begun(self, opening: Sequence[int] | Dice = ()) -> tuple[int, Any, Sighting | None]:
        """The first `k` and world, or None if `start` raises; and what that shows."""
        level, w = self.level, self.level.start
        if level.has_many_starts:
            try:
                w = level.game.driver.start(level.layout, opening)
            except Raised as raised:
                return 0, None, self._crashed("start", raised.error, None)
        k = self.count(0, w) if self.claim.within else 0
        return k, w, self.arrive(k, w)

    def rolled(self, w: Any, action: Any, chance: random.Random) -> Any:
        """The action with some choices, if `step` makes any."""
        if type(action) is Chosen or action is RESET or not self.level.game.source.step_draws:
            return action
        dice = Dice(roll=chance.randrange)
        with suppress(Raised):
            self.level.game.driver.step(self.level.layout, w, action, dice)
        return dice.with_choices(action)

    def is_past(self, k: int) -> bool:
        """Whether no further action can matter."""
        return k + 1 == self.claim.count and not self.stated.restarts

    def count(self, k: int, after: Any, action: Any = None) -> int:
        """The `k` of the next world. A RESET begins it anew."""
        premise, goal = self.claim.premise, self.claim.goal
        if premise is None or goal is None:
            return 0 if action is RESET else k + 1
        k = 0 if action is RESET else k
        try:
            is_asked, is_met = k > 0 or self.value(premise, after), self.value(goal, after)
        except USER_ERRORS:
            return 0
        self.in_scope |= is_asked and is_met
        return k + 1 if is_asked and not is_met else 0

    def _waits(self, k: int, w: Any, goal: Condition) -> Sighting | None:
        try:
            for condition in filter(None, (goal, self.claim.premise)):
                self.value(condition, w)
        except USER_ERRORS as error:
            return self._crashed("the condition", error, w)
        if self.claim.premise is None or k <= self.claim.within:
            return None
        since = f"{counted(self.claim.within, 'action')} after `{written(self.claim.premise)}`"
        return Sighting(f"`{written(goal)}` has not come true {since}", world=w)

    def arrive(self, k: int, w: Any) -> Sighting | None:
        if self.claim.goal:
            return self._waits(k, w, self.claim.goal)
        if (condition := self.claim.condition) is None:
            return None
        try:
            value = self.value(condition, w, k)
        except USER_ERRORS as error:
            return self._crashed("the condition", error, w)
        if value == (self.claim.kind == "always"):
            return None
        return Sighting(f"{_subject(condition)} is {str(value).lower()}", world=w)

    def helps(self, k: int, w: Any) -> Sighting | None:
        """What is wrong with the condition after `using` here, if anything."""
        if (helper := self.claim.helper) is None:
            return None
        try:
            if self.value(helper, w, k):
                return None
            return Sighting(f"{_subject(helper)} is false", world=w)
        except USER_ERRORS as error:
            return self._crashed("the condition after `using`", error, w)

    def take(self, k: int, w: Any, action: Any) -> tuple[Any, Sighting | None]:
        """The next world, or None where the run ends, and what the step shows."""
        claim = self.claim
        if action is RESET:
            return self._restarted(w)
        try:
            banned = claim.banned is not None and self.value(claim.banned, w, k, bare(action))
        except USER_ERRORS as error:
            return None, self._crashed("the condition after `without`", error, w)
        try:
            after = LOST if banned else self.level.step(w, action)
        except USER_ERRORS as error:
            return None, self._crashed("step", error, w)
        if after is WON and claim.kind in ("winnable", "unwinnable", "needs"):
            return None, None if 0 < claim.count <= k + 1 else Sighting("the level is won")
        if after is WON or after is LOST:
            return None, None
        return after, self.judge_rule(k, w, action, after) or self.arrive(
            self.count(k, after), after
        )

    def _restarted(self, w: Any) -> tuple[Any, Sighting | None]:
        try:
            first = stepped(self.level, w, RESET)
        except USER_ERRORS as error:
            return None, self._crashed("restart", error, w)
        return first, self.arrive(self.count(0, first, RESET), first)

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
        result = apply_rule(rule, seen[0], bare(action), seen[1], ctx)
        self.in_scope |= result is None
        if isinstance(result, Failure):
            return Sighting(f"the rule fails: {one_line(result.cause)}", result.trace, world=after)
        return None

    def follow(self, run: Run) -> Sighting | None:
        return self._play(run, lambda *_: (), 0, random.Random(0))

    def wander(
        self, guides: Iterable[Run], policies: Sequence[Policy], effort: int
    ) -> Sighting | None:
        """Follow each guide and go on at random; then take random walks. It is seeded."""
        chance = random.Random(effort)
        walks = [(guide, _STEPS_AFTER_A_GUIDE) for guide in guides]
        lengths = (_WALKS * effort)[self.level.number % self.sharers :: self.sharers]
        if self.level.has_many_starts:
            walks += (((one,), 0) for one, _ in self.level.starts[:_MOST_STARTS] if one)
        for n, (guide, steps) in enumerate([*walks, *(((), steps) for steps in lengths)]):
            if sighting := self._play(guide, policies[n % len(policies)], steps, chance):
                return sighting
        return None

    def shortened(self, sighting: Sighting) -> Sighting:
        """Leave out actions for as long as the rest still shows as much."""
        size, spare = len(sighting.run) // 2, _STEPS_TO_SHORTEN
        while size:
            at = (length := len(sighting.run)) - size
            while at >= 0 and (spare := spare - len(sighting.run)) > 0:
                sighting = self.follow(sighting.run[:at] + sighting.run[at + size :]) or sighting
                at = min(at, len(sighting.run)) - size
            # With one action gone, a later one may no longer be needed.
            size = size // 2 or int(len(sighting.run) < length)
        return sighting

    def without_detours(self, run: Run) -> Run:
        """It comes to the same world, and to none twice."""
        choices, moves = opened(run)
        w, first = self.begun(choices)[1], len(run) - len(moves)
        keys, kept = [self.level.key(w)], list[Any]()
        for move in moves:
            key = self.level.key(w := stepped(self.level, w, move))
            at = keys.index(key) if key in keys else len(keys)
            keys, kept = [*keys[:at], key], [*kept, move][:at]
        return (*run[:first], *kept)

    def _play(
        self, guide: Run, policy: Policy, steps: int, chance: random.Random
    ) -> Sighting | None:
        given, moves = opened(guide)
        dice = Dice(given, None if guide or not steps else chance.randrange)
        k, w, sighting = self.begun(dice)
        run = [*filter(None, [dice.with_choices(None)])]
        if sighting or w is None:
            return sighting and replace(sighting, run=tuple(run))
        self._visit(k, w, run)
        first = len(run)

        def actions() -> Iterator[tuple[Any, bool]]:
            yield from ((action, False) for action in moves)
            # Each other walk shuns some kinds of action, so that what the others build piles up.
            share, shunned = chance.choice((0, _SHUNNED)), dict[object, bool]()
            resets = chance.choice(_RESETS) if self.stated.restarts else 0
            for _ in range(steps):
                if resets and chance.random() < resets:
                    yield RESET, False
                for _ in range(_DRAWS):
                    drawn = list(policy(w, chance))
                    kinds = (x if isinstance(x, Enum) else type(x) for x in map(bare, drawn))
                    if not any(shunned.setdefault(x, chance.random() < share) for x in kinds):
                        break
                yield from ((self.rolled(w, action, chance), True) for action in drawn)

        for action, is_random in actions():
            if self.is_past(k):
                break
            after, sighting = self.take(k, w, action)
            if sighting and sighting.is_exhausted and is_random:
                continue
            if sighting and all(map(self._is_move, [*run[first:], action])):
                return replace(sighting, run=(*run, action))
            # An action that ends the level is taken back, so that a walk gets far. So, mostly, is
            # one that ends a wait.
            if after is None or (
                is_random and k > 0 == self.count(k, after) and chance.random() < _STALLING
            ):
                continue
            run.append(action)
            self._visit(k := self.count(k, after, action), w := after, run)
        return None

    def _is_move(self, move: Any) -> bool:
        return self.stated.restarts if move is RESET else self.level.game.is_action(move)

    def _visit(self, k: int, w: Any, run: list[Any]) -> None:
        self.visited.append(Visit(k, w, len(run), run))
        is_shorter = self.false_helper is None or len(run) < len(self.false_helper.run)
        if is_shorter and (sighting := self.helps(k, w)):
            self.false_helper = replace(sighting, run=tuple(run))

    def _crashed(self, what: str, error: BaseException, w: Any) -> Sighting | None:
        if self.claim.is_about_some_run:
            return None
        crash = Crash.of(error)
        return Sighting(f"{what} raises {one_line(crash.error)}", crash.trace, world=w)


def _subject(condition: Condition) -> str:
    names = list(dict.fromkeys(name.text for name in names_in(condition)))
    return names[0] if isinstance(condition, Name) else f"the condition on {', '.join(names)}"
