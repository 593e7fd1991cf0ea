"""Runs, worlds and actions beyond the record, and around the constants of the model's source."""

import resource
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import is_dataclass, replace
from functools import cached_property
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any, Final

import psutil

from .. import _types as t
from .._errors import ExtractError
from .._proof.source import ModelSource
from .._recordings.actions import as_python
from .._runner.crashes import USER_ERRORS, prints_aside
from .._runner.model import Model
from .._runner.project import Project
from .._runner.timer import Overrun, time_limit
from .._runner.values import named_parts
from .._solve.levels import levels_of
from .._solve.search import Run, planned
from .._types.base import Data, ValueMismatch, to_data
from .._types.landmarks import Landmarks
from .findings import Example
from .search import BUDGET
from .watch import Sighting, Watch

THOROUGH: Final = 10
_ACTIONS: Final = 120
_ACTIONS_IN_A_WORLD: Final = 6
_WORLDS: Final = 600
_SEEDS: Final = 40
_LONGEST_RUN: Final = 250_000
_REPEATED: Final = 4
_MOST_REFUSED: Final = 200
_SECONDS_A_WORLD: Final = 0.5
_MOST_TOO_SLOW: Final = 6
_SPARE_BYTES: Final = 2**30
# Limits of the machine, which the translation does not have.
_EXHAUSTED: Final = ("raises MemoryError", "raises RecursionError", "raises OverflowError")


def modules_of(model: Model) -> dict[Path, ModuleType]:
    """The project's modules that Python has run, also those outside `model/`."""
    package = model.module.__name__.removesuffix("model")
    loaded = [model.module, *(m for n, m in list(sys.modules.items()) if n.startswith(package))]
    return {Path(file): module for module in loaded if (file := vars(module).get("__file__"))}


class Far:
    """It is seeded, and its limits are counted in steps."""

    def __init__(self, project: Project, source: ModelSource) -> None:
        self.levels = levels_of(project, source, BUDGET)
        self._project, self._game = project, next(iter(self.levels.values())).game
        self._plans: dict[int, Run | None] = {}
        modules = modules_of(project.model)
        values = [v for m in modules.values() for n, v in vars(m).items() if n[:2] != "__"]
        self._landmarks = Landmarks.of(modules, [*values, *self._game.layouts])

    def wander(self, watch: Watch, effort: int) -> Sighting | None:
        """Walks, which first follow the runs that get far: the model's plan, and those recorded."""
        level, action = watch.level, self._project.readings.action
        if level.number not in self._plans:
            self._plans[level.number] = planned(level)[0]
        guides = [self._plans[level.number] or ()]
        for attempt in self._project.record.attempts:
            if attempt.level == level.number and attempt.from_start:
                guides.append(tuple(map(action, attempt.moves)))
        with prints_aside(), time_limit(BUDGET.seconds):
            sighting = watch.wander(guides, effort)
            return sighting and watch.shortened(sighting)

    @cached_property
    def actions(self) -> list[Any]:
        """They come from the model's whole type, whatever was translated or `actions` suggests."""
        project, source = self._project, self._game.source
        kind = source.act if project.model.action_type is None else source.action
        moves = (move for attempt in project.record.attempts for move in attempt.moves)
        seeds = _data_of(list(map(project.readings.action, moves)), kind)[:_SEEDS]
        return self._values([*seeds, *self._landmarks.around(seeds, kind, _ACTIONS)], kind)

    def _values(self, data: Sequence[Data], kind: t.Type) -> list[Any]:
        values = []
        for one in data:
            # A class may refuse these fields, and then they are no value of it.
            with suppress(*USER_ERRORS):
                values.append(kind.rebuild(one, self._game.model.find_class))
        return values

    def choices(self, watch: Watch, w: Any, chance: Random | None = None) -> list[Any]:
        """What the model suggests in this world: all of it, or a few by `chance`."""
        # `actions` need not cope with a world that no run reaches.
        with suppress(ExtractError):
            found = watch.level.suggested(w)
            return list(filter(self._game.is_action, _some(found, chance) if chance else found))
        return []

    def broken_step(self, watch: Watch) -> tuple[str, Example] | None:
        """A world that the claim allows, and a step from it that breaks the induction.

        No run need reach that world. It shows, in Python's terms, what the invariant leaves out.
        """
        number, chance, too_slow = watch.level.number, Random(watch.level.number), 0
        actions = self.actions
        with prints_aside(), _bounded_memory():
            for n, (k, w) in enumerate(self._invented(watch, chance)):
                try:
                    with time_limit(_SECONDS_A_WORLD):
                        if k < 0 or watch.arrive(k, w) or watch.helps(k, w):
                            continue
                        some = self.choices(watch, w, chance)
                        some += _some(actions, chance) if n else actions
                        if sighting := _broken(watch, k, w, some):
                            origin = as_python(w) + f", with k = {k}" * watch.counts_actions
                            return sighting.cause, sighting.example(number, origin)
                except Overrun:
                    if (too_slow := too_slow + 1) == _MOST_TOO_SLOW:
                        break
        return None

    def _invented(self, watch: Watch, chance: Random) -> list[tuple[int, Any]]:
        """Worlds with their `k`: mixed from those that runs came to, then around the constants."""
        kind, count = t.Tuple((t.INT, self._game.source.world)), _WORLDS // watch.sharers
        # Early worlds come first, since their numbers are small and easy to read.
        visited = sorted(watch.visited, key=lambda pair: pair[0])
        mixed = []
        for n in range(0, count, 2):
            (k, one), (_, other) = chance.choices(visited[: 1 + len(visited) * n // count], k=2)
            with suppress(*USER_ERRORS):
                mixed.append((k, _mixed(one, other, chance)))
        seeds = _data_of([visited[0], *chance.choices(visited, k=_SEEDS)], kind)
        around = self._landmarks.around(seeds, kind, count, watch.level.number)
        return self._values([*seeds[:1], *_data_of(mixed, kind), *seeds[1:], *around], kind)

    def long_run(self, watch: Watch) -> Sighting | None:
        """Runs that are long enough to count up to a constant: one action repeated, or any."""
        chance = Random(0)
        pool = [*self.choices(watch, watch.level.start), *self.actions]
        pool = list({repr(action): action for action in pool}.values())
        steps = 2 * max(self._landmarks.sizes(_LONGEST_RUN)) + _MOST_REFUSED
        policies: list[Callable[[Any], Sequence[Any]]] = [
            *(_repeating(action) for action in pool[:_REPEATED]),
            lambda w: self.choices(watch, w, chance) or pool,
            lambda _: pool,
        ]
        with suppress(Overrun), prints_aside(), time_limit(BUDGET.seconds), _bounded_memory():
            for policy in policies if pool else ():
                if sighting := _walk(watch, policy, min(steps, _LONGEST_RUN + 2), chance):
                    return sighting
        return None


def _repeating(action: Any) -> Callable[[Any], Sequence[Any]]:
    return lambda _: [action]


def _mixed(one: Any, other: Any, chance: Random) -> Any:
    if type(one) is type(other) and is_dataclass(one) and not isinstance(one, type):
        parts = (named_parts(one) or {}).items()
        return replace(one, **{n: _mixed(part, getattr(other, n), chance) for n, part in parts})
    value = chance.choice([one, other])
    return value + chance.choice([0, 0, 0, 0, 1, -1]) if type(value) is int else value


def _some(actions: Sequence[Any], chance: Random) -> list[Any]:
    return chance.sample(actions, min(len(actions), _ACTIONS_IN_A_WORLD))


def _data_of(values: Sequence[Any], kind: t.Type) -> list[Data]:
    found = {}
    for value in values:
        with suppress(ValueMismatch):
            data = to_data(value, kind)
            found[repr(data)] = data
    return list(found.values())


def _is_exhausted(sighting: Sighting) -> bool:
    return "float" not in sighting.cause and any(text in sighting.cause for text in _EXHAUSTED)


def _broken(watch: Watch, k: int, w: Any, actions: Sequence[Any]) -> Sighting | None:
    if watch.claim.count and k + 1 >= watch.claim.count:
        return None
    for action in actions:
        sighting = watch.induce(k, w, action)
        if sighting and not _is_exhausted(sighting):
            return replace(sighting, run=(action,))
    return None


def _walk(
    watch: Watch, policy: Callable[[Any], Sequence[Any]], steps: int, chance: Random
) -> Sighting | None:
    w, run, refused = watch.level.start, list[Any](), 0
    while len(run) < steps and refused < _MOST_REFUSED and len(run) + 1 != watch.claim.count:
        action = chance.choice(policy(w))
        after, sighting = watch.take(len(run), w, action)
        if sighting:
            return None if _is_exhausted(sighting) else replace(sighting, run=(*run, action))
        if after is None:
            refused += 1
        else:
            run.append(action)
            w, refused = after, 0
    return None


@contextmanager
def _bounded_memory() -> Iterator[None]:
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
