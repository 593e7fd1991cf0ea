"""Runs of a law, as it is written and with the state disturbed at one visit of a site.

A disturbed run is a test of induction: an invariant that holds of the disturbed state must hold of
each later one, and the law must come out true.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import islice, product
from random import Random
from typing import Any, Final

from .._portable import is_numpy
from .._runner.timer import Overrun, time_limit
from .._types import Tuple, Type
from .._types.base import Data, ValueMismatch, to_data
from .._types.landmarks import Landmarks
from .mutations import Mutator, emptyings
from .sites import OLD, Site

_MOST_VISITS: Final = 120
_LARGEST: Final = 10**40
_LONG_NUMBER: Final = re.compile(r"\d{4}")
_SECONDS_A_RUN: Final = 1
_VISITS_AFTER: Final = 4
_VISITS_KEPT: Final = 14
_EMPTIED: Final = 8
_MOST_TRIES: Final = 12


@dataclass(eq=False)
class Snapshot:
    site: str
    values: dict[str, Any]
    # The visit at which the variant must be greater: the round before, or the caller's.
    before: "Snapshot | None" = None


Admits = Callable[[Snapshot], bool]


@dataclass
class Run:
    """If it is disturbed, its first snapshot is the disturbed one."""

    inputs: list[Data]
    snapshots: list[Snapshot] = field(default_factory=list)
    visits: int = 0
    # How the law failed: "is False", or what it raised.
    failure: str | None = None


class _Enough(BaseException):
    """Ends a run that has nothing more to tell."""


@dataclass(frozen=True)
class Subject:
    """A law that can be called. `build` makes a value from its data."""

    law: Callable[..., object]
    types: Sequence[Type]
    build: Callable[[Data, Type], Any]
    constants: Landmarks


class Runner:
    """The probe that the user's functions report to."""

    def __init__(self, subject: Subject, sites: Mapping[str, Site], seed: int) -> None:
        self.subject, self.sites, self.chance = subject, sites, Random(seed)
        self._mutator = Mutator(subject.constants)
        self._run, self._values = Run([]), list[Any]()
        self._disturbed_at: int | None = None
        self._like: list[Snapshot] = []
        self._admits: Admits | None = None
        self.calls: list[Snapshot] = []

    def real_runs(self, seeds: list[list[Data]], count: int) -> Iterator[Run]:
        """Of inputs that reach a site. New inputs are bred from those that reach many."""
        inputs, tried = Tuple(tuple(self.subject.types)), set[str]()
        seeds = [data for data in seeds if not _LONG_NUMBER.search(repr(data))] or seeds
        fit: list[list[Data]] = []
        found = 0
        for turn in range(8 * count):
            if turn < len(seeds):
                data = seeds[turn]
            else:
                data = self.chance.choice(fit or seeds)
                for _ in range(self.chance.randint(1, 3)):
                    data = self._mutator.changed(data, inputs, [(data, inputs)], self.chance)
            if repr(data) not in tried:
                tried.add(repr(data))
                if (run := self._ran(data)).snapshots or run.failure:
                    yield run
                    fit += [data] * min(run.visits, 5) * (run.visits < 30 and len(repr(data)) < 160)
                    if (found := found + 1) == count:
                        break
        # Chance seldom empties all the rows at once, and Lean would find that case.
        for data, change in product(fit[:: 1 + len(fit) // _EMPTIED], emptyings(inputs)):
            if repr(emptied := change(data)) not in tried:
                tried.add(repr(emptied))
                if (run := self._ran(emptied)).snapshots or run.failure:
                    yield run

    def disturbed_runs(
        self, real: list[Run], count: int, admits: Admits | None = None
    ) -> Iterator[Run]:
        """As many for each site. With `admits`, only from states that an invariant lets pass."""
        self._admits = admits
        places: dict[str, list[tuple[Run, int]]] = {}
        for run in (run for run in real if run.visits < _MOST_VISITS):
            for at, snapshot in enumerate(run.snapshots):
                places.setdefault(snapshot.site, []).append((run, at))
        for own in (own for name, own in places.items() if self.sites[name].moving):
            # The early runs are the small ones, in which a loop is nearest to its end.
            pool = own + own[: len(own) // 10] * 5 if admits else own
            for run, at in self.chance.choices(pool, k=count):
                # A tight invariant lets pass few states, but those of other runs among them.
                self._like = (self.chance.choice(own)[0] if admits else run).snapshots
                if (disturbed := self._ran(run.inputs, at)).snapshots:
                    yield disturbed

    def _ran(self, inputs: list[Data], disturbed_at: int | None = None) -> Run:
        subject, self._run, self._disturbed_at, self.calls = (
            self.subject,
            Run(inputs),
            disturbed_at,
            [],
        )
        try:
            self._values = list(map(subject.build, inputs, subject.types))
        except Exception:  # The class refuses these fields.
            return self._run
        try:
            with time_limit(_SECONDS_A_RUN):
                if not subject.law(*deepcopy(self._values)):
                    self._run.failure = "is False"
        except (_Enough, Overrun, RecursionError, MemoryError, OverflowError):
            pass
        except Exception as error:
            self._run.failure = f"raises {type(error).__name__}"
        return self._run

    @staticmethod
    def fill(held: Any, new: Any) -> None:
        if hasattr(held, "__dict__") and not isinstance(held, dict):
            vars(held).update(vars(new))
        elif is_numpy(held) and held.shape == new.shape and held.dtype == new.dtype:
            held[...] = new
        elif hasattr(held, "clear"):
            held.clear()
            (held.extend if hasattr(held, "extend") else held.update)(new)
        else:
            raise _Enough

    def enter(self, name: str, items: Any = ()) -> "Passage":
        return Passage(self, self.sites[name], items)

    def visit(
        self,
        site: Site,
        values: dict[str, Any],
        before: Snapshot | None,
        cursors: Callable[[], list[Any]] = list,
    ) -> tuple[Snapshot, bool]:
        """The snapshot, and whether it was disturbed. `cursors` gives where a loop may stand."""
        run, number = self._run, self._run.visits
        run.visits += 1
        if number >= _MOST_VISITS or any(
            type(v) is int and abs(v) > _LARGEST for v in values.values()
        ):
            raise _Enough
        first, most = (
            (0, _VISITS_KEPT) if self._disturbed_at is None else (self._disturbed_at, _VISITS_AFTER)
        )
        values = {**values, **{name: self._values[at] for name, at in site.inputs.items()}}
        snapshot = Snapshot(
            site.name, {n: values[n] for n in site.variables if n in values}, before
        )
        if number < first + most:
            snapshot.values = {
                n: v if n in site.inputs else _copy(v) for n, v in snapshot.values.items()
            }
        if is_disturbed := number == self._disturbed_at:
            snapshot = Snapshot(
                site.name, snapshot.values | self._disturbed(site, snapshot.values, cursors())
            )
        if first <= number < first + most:
            run.snapshots.append(snapshot)
        return snapshot, is_disturbed

    def _disturbed(self, site: Site, values: dict[str, Any], cursors: list[Any]) -> dict[str, Any]:
        try:
            types = Tuple(tuple(site.variables[name] for name in values))
            data = to_data(tuple(values.values()), types)
        except ValueMismatch:
            raise _Enough from None
        if site.state and self.chance.random() < 0.15:
            other = self.chance.choice([one for one in self._like if one.site == site.name])
            state = {name: deepcopy(other.values[name]) for name in site.state}
            if not self._admits or self._admits(Snapshot(site.name, values | state)):
                return state
        first = dict(zip(values, data, strict=True))
        for _ in range(_MOST_TRIES):
            known = dict(first)
            # Rounds that are skipped show what the loop has learnt by not leaving early.
            skips = site.cursor and cursors and (not site.state or self.chance.random() < 0.2)
            changes = self.chance.choice((0, 0, 1, 2) if skips else (1, 1, 2, 2, 3, 4))
            for name in self.chance.choices(site.state, k=changes) if site.state else ():
                kind, beside = site.variables[name], [(data, types)]
                known[name] = self._mutator.changed(known[name], kind, beside, self.chance)
            with suppress(Exception):  # The class refuses these fields.
                state = {
                    name: self.subject.build(known[name], site.variables[name])
                    for name in site.state
                }
                state |= {str(site.cursor): self.chance.choice(cursors)} if skips else {}
                is_new = any(known[name] != first[name] for name in site.state) or (
                    skips and state[str(site.cursor)] != values[str(site.cursor)]
                )
                if is_new and (
                    not self._admits or self._admits(Snapshot(site.name, values | state))
                ):
                    return state
        raise _Enough


def _copy(value: Any) -> Any:
    if type(value) is list and all(type(item) in (int, str) for item in value):
        return value[:]
    return deepcopy(value)


class Passage:
    """One execution of a loop, or one call of a recursive function."""

    def __init__(self, runner: Runner, site: Site, items: Any) -> None:
        self._runner, self._site, self._whole = runner, site, items
        self._items, self._done = list(islice(items, _MOST_VISITS + 1)), 0
        self._last = runner.calls[-1] if site.kind == "call" and runner.calls else None
        self._old: dict[str, Any] | None = None
        self._is_disturbed = False

    def has_next(self) -> bool:
        return self._done < len(self._items)

    def next(self) -> Any:
        self._done += 1
        return self._items[self._done - 1]

    def _cursors(self) -> list[Any]:
        return list(map(self._cursor, range(min(len(self._items), self._done + 4) + 1)))

    def _cursor(self, done: int) -> Any:
        seen = self._items[:done]
        match self._site.walk:
            case "range" | "rangeBy" if isinstance(self._whole, range):
                return self._whole.start + done * self._whole.step
            case "enumerate":
                return [item[1] for item in seen]
            case "chars":
                return "".join(seen)
        return seen

    def visit(self, variables: Mapping[str, Any]) -> dict[str, Any] | None:
        """The state to go on with, if that is to be another."""
        site = self._site
        if self._old is None:
            kept = (name for name in site.state if OLD + name in site.variables)
            self._old = {OLD + name: _copy(variables[name]) for name in kept if name in variables}
        values = {
            **variables,
            **self._old,
            **({site.cursor: self._cursor(self._done)} if site.cursor else {}),
        }
        before = self._last if self._last and self._last.site == site.name else None
        self._last, self._is_disturbed = self._runner.visit(site, values, before, self._cursors)
        if self._is_disturbed and site.cursor:
            self._done = self._cursors().index(self._last.values[site.cursor])
        if site.kind == "call":
            self._runner.calls.append(self._last)
        return (
            deepcopy({n: self._last.values[n] for n in site.state}) if self._is_disturbed else None
        )

    def returned(self, result: Any) -> Any:
        runner = self._runner
        site = runner.sites[self._site.name.replace(":call", ":return")]
        values = runner.calls.pop().values | dict.fromkeys(site.state, result)
        snapshot, is_disturbed = runner.visit(site, values, None)
        if self._is_disturbed:
            # Its caller asked for something else.
            raise _Enough
        return deepcopy(snapshot.values[site.state[0]]) if is_disturbed else result
