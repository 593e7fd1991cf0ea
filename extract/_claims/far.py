"""Runs and actions beyond the record, and around the constants of the model's source."""

import resource
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache, cached_property, partial, reduce
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any, Final

import psutil

from .. import _types as t
from .._errors import ExtractError
from .._induction.mutations import Mutator, Typed
from .._proof.source import ModelSource
from .._recordings.episodes import UNNAMED
from .._runner.crashes import USER_ERRORS, prints_aside
from .._runner.model import Model
from .._runner.project import Project
from .._runner.series import attempts_of
from .._runner.timer import Overrun, time_limit
from .._solve.levels import levels_of
from .._solve.search import Run, planned
from .._types.base import Data, ValueMismatch, to_data
from .._types.chance import CHOICES
from .._types.landmarks import Landmarks
from .._vocabulary.actions import RESET
from .._vocabulary.chance import Chosen, Dice, bare, opened
from .restarts import stepped
from .search import BUDGET, Resumed
from .statements import Stated, move_in_a_run
from .watch import Policy, Sighting, Watch

THOROUGH: Final = 10
_ACTIONS: Final = 120
_ACTIONS_IN_A_WORLD: Final = 6
_SEEDS: Final = 40
_LONGEST_RUN: Final = 250_000
_REPEATED: Final = 4
_MOST_REFUSED: Final = 200
_SPARE_BYTES: Final = 2**30


def modules_of(model: Model) -> dict[Path, ModuleType]:
    """The project's modules that Python has run, also those outside `model/`."""
    package = model.module.__name__.removesuffix("model")
    loaded = [model.module, *(m for n, m in sys.modules.copy().items() if n.startswith(package))]
    return {Path(file): module for module in loaded if (file := vars(module).get("__file__"))}


class Far:
    """It is seeded, and its limits are counted in steps."""

    def __init__(self, project: Project, source: ModelSource) -> None:
        self.levels = levels_of(project, source, BUDGET)
        self._project, self.game = project, next(iter(self.levels.values())).game
        self._plans: dict[int, Run | None] = {}
        self._find_class = cache(project.model.find_class)
        modules = modules_of(project.model)
        values = [v for m in modules.values() for n, v in vars(m).items() if n[:2] != "__"]
        self.landmarks = Landmarks.of(modules, [*values, *self.game.layouts])

    def watch(self, stated: Stated, number: int, sharers: int = 1) -> Watch:
        level = self.levels[number]
        if stated.after is not None:
            choices, moves = opened(self.run_of(stated.after))
            with prints_aside():
                first = self.game.driver.start(level.layout, choices)
                w = reduce(partial(stepped, level), moves, first)
            level = Resumed(self.game, number, level.layout, w)
        return Watch(stated, level, sharers)

    def run_data(self, run: Run) -> list[Data]:
        """Where `start` chooses, it begins with those choices."""
        source, (choices, moves) = self.game.source, opened(run)
        kind = move_in_a_run(source)
        return [list(choices)] * source.start_draws + [
            to_data(None if one is RESET else one, kind) for one in moves
        ]

    def run_of(self, data: Sequence[Data]) -> Run:
        """Raises `ValueMismatch`, or what the model's classes raise."""
        source, kind = self.game.source, move_in_a_run(self.game.source)
        first = [Chosen(None, tuple(CHOICES.validate(one))) for one in data[: source.start_draws]]
        moves = (kind.rebuild(kind.validate(one), self._find_class) for one in data[len(first) :])
        return (*first, *(RESET if one is None else one for one in moves))

    @cached_property
    def layouts(self) -> dict[int, Data]:
        kind = self.game.source.layout
        return {number: to_data(level.layout, kind) for number, level in self.levels.items()}

    def wander(self, watch: Watch, effort: int, guides: Sequence[Run] = ()) -> Sighting | None:
        """Walks, which first follow the runs that get far: the model's plan, and those recorded."""
        level = watch.level
        guides = [*guides, *self._guides(level.number)] if watch.stated.after is None else [()]
        suggested: Policy = partial(self._suggested, watch)
        policies = [suggested]
        if self.game.unlisted or self.game.model.actions:
            policies += [suggested, partial(self._unusual, watch)]
        with prints_aside(), time_limit(BUDGET.seconds):
            sighting = watch.wander(guides, policies, effort)
            return sighting and watch.shortened(sighting)

    def _guides(self, number: int) -> Iterator[Run]:
        if number not in self._plans:
            self._plans[number] = planned(self.levels[number])[0]
        yield self._plans[number] or ()
        readings = self._project.readings
        recordings, restarts = self._project.record.recordings, bool(self.game.source.restart)
        for attempt in attempts_of(*recordings, restarts=restarts):
            if attempt.level == number and attempt.from_start:
                opening = [Chosen(None, readings.opening(attempt.first))]
                moves = (RESET if one.is_reset else readings.move(one) for one in attempt.moves)
                moves = (one for one in moves if bare(one) != UNNAMED)
                yield (*opening * self.game.source.start_draws, *moves)

    def _suggested(self, watch: Watch, w: Any, chance: Random) -> list[Any]:
        choices = watch.level.suggested(w)
        if not choices and self.recorded and chance.random() < 0.5:
            choices = self.recorded
        return [chance.choice(choices)] if choices else self._fitting(watch, w, chance)

    def _unusual(self, watch: Watch, w: Any, chance: Random) -> list[Any]:
        """A claim is about every action of the type, whatever the model suggests."""
        return (self._fitting if chance.random() < 0.5 else self._suggested)(watch, w, chance)

    def _fitting(self, watch: Watch, w: Any, chance: Random) -> list[Any]:
        source = self.game.source
        beside = [(self.layouts[watch.level.number], source.layout)]
        if not source.engine:
            beside += ((data, source.world) for data in data_of([w], source.world))
        return self.made_up(beside, chance)

    def made_up(self, beside: Sequence[Typed], chance: Random) -> list[Any]:
        """An action, if one can be made. Its parts are small, or constants, or taken from these."""
        kind = self.game.source.act
        beside = [*beside, *((data, kind) for data in _some(self._seeds, chance, 1))]
        with suppress(ValueMismatch):
            return self.values([self.mutator.made(kind, beside, chance)], kind)
        return []

    @cached_property
    def mutator(self) -> Mutator:
        return Mutator(self.landmarks)

    @cached_property
    def _moves(self) -> list[Any]:
        project = self._project
        moves = (move for attempt in project.record.attempts for move in attempt.moves)
        return list(map(project.readings.action, moves))

    @cached_property
    def _seeds(self) -> list[Data]:
        return data_of(self._moves, self.game.source.act)

    @cached_property
    def recorded(self) -> list[Any]:
        return self.values(self._seeds, self.game.source.act)

    @cached_property
    def actions(self) -> list[Any]:
        """They come from the model's whole type, whatever was translated or `actions` suggests."""
        project, source = self._project, self.game.source
        kind = source.act if project.model.action_type is None else source.action
        seeds = data_of(self._moves, kind)[:_SEEDS]
        return self.values([*seeds, *self.landmarks.around(seeds, kind, _ACTIONS)], kind)

    def built(self, data: Data, kind: t.Type) -> Any:
        return kind.rebuild(data, self._find_class)

    def values(self, data: Sequence[Data], kind: t.Type) -> list[Any]:
        values = []
        for one in data:
            # A class may refuse these fields, and then they are no value of it.
            with suppress(*USER_ERRORS):
                values.append(self.built(one, kind))
        return values

    def choices(self, watch: Watch, w: Any, chance: Random | None = None) -> list[Any]:
        """What the model suggests in this world: all of it, or a few by `chance`."""
        # `actions` need not cope with a world that no run reaches.
        with suppress(ExtractError):
            found = watch.level.suggested(w)
            return list(filter(self.game.is_action, _some(found, chance) if chance else found))
        return []

    def long_run(self, watch: Watch) -> Sighting | None:
        """Runs that are long enough to count up to a constant: one action repeated, or any."""
        chance = Random(0)
        pool = [*self.choices(watch, watch.level.start), *self.actions]
        pool = list({repr(action): action for action in pool}.values())
        steps = 2 * max(*self.landmarks.sizes(_LONGEST_RUN), watch.claim.within) + _MOST_REFUSED
        policies: list[Callable[[Any], Sequence[Any]]] = [
            *(_repeating(action) for action in pool[:_REPEATED]),
            lambda w: self.choices(watch, w, chance) or pool,
            lambda _: pool,
            *[lambda _: [*pool[:1], RESET], _repeating(RESET)] * watch.stated.restarts,
        ]
        with suppress(Overrun), prints_aside(), time_limit(BUDGET.seconds), bounded_memory():
            for policy in policies if pool else ():
                if sighting := _walk(watch, policy, min(steps, _LONGEST_RUN + 2), chance):
                    return sighting
        return None


def _repeating(action: Any) -> Callable[[Any], Sequence[Any]]:
    return lambda _: [action]


def _some(actions: Sequence[Any], chance: Random, most: int = _ACTIONS_IN_A_WORLD) -> list[Any]:
    return chance.sample(actions, min(len(actions), most))


def data_of(values: Sequence[Any], kind: t.Type) -> list[Data]:
    """Each once, and only those that are of this type."""
    found = {}
    for value in values:
        with suppress(ValueMismatch):
            data = to_data(value, kind)
            found[repr(data)] = data
    return list(found.values())


def _walk(
    watch: Watch, policy: Callable[[Any], Sequence[Any]], steps: int, chance: Random
) -> Sighting | None:
    k, w, _ = watch.begun(dice := Dice(roll=chance.randrange))
    opening, run, refused = [*filter(None, [dice.with_choices(None)])], list[Any](), 0
    while len(run) < steps and refused < _MOST_REFUSED and not watch.is_past(k):
        if w is None:
            break
        action = watch.rolled(w, chance.choice(policy(w)), chance)
        after, sighting = watch.take(k, w, action)
        if sighting:
            return (
                None if sighting.is_exhausted else replace(sighting, run=(*opening, *run, action))
            )
        if after is None:
            refused += 1
        else:
            run.append(action)
            k, w, refused = watch.count(k, after, action), after, 0
    return None


@contextmanager
def bounded_memory() -> Iterator[None]:
    """`[0] * w.n` is harmless in every run, but no timer can interrupt it at `n = 2**32`."""
    before = soft, hard = resource.getrlimit(resource.RLIMIT_AS)
    most = psutil.Process().memory_info().vms + _SPARE_BYTES
    if soft == resource.RLIM_INFINITY or most < soft:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_AS, (most, hard))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_AS, before)
