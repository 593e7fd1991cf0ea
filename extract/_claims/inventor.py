"""Invented worlds, and the steps from them that break an induction.

No run need reach such a world. It shows, in Python's terms, what an invariant leaves out.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import cycle
from random import Random
from typing import Any, Final

from .. import _types as t
from .._induction.mutations import extremes
from .._recordings.actions import as_python
from .._runner.crashes import prints_aside
from .._runner.timer import Overrun, time_limit
from .._types.base import Data, ValueMismatch
from .._vocabulary.actions import RESET
from .._vocabulary.chance import opened
from .._vocabulary.outcomes import WON
from .far import Far, bounded_memory, data_of
from .findings import Example, Finding
from .formulas import counter_of
from .namespace import Namespace, Row, value_in
from .watch import Sighting, Watch

TRIES: Final = 1800
_MOST_REACHED: Final = 1500
_MOST_KEPT: Final = 300
_SEEDS: Final = 40
_ACTIONS_OF_A_SOURCE: Final = 4
_SECONDS_A_WORLD: Final = 0.5
_MOST_TOO_SLOW: Final = 6


@dataclass(frozen=True, eq=False)
class State:
    """`watch` has the layout, which may be invented too. `row` holds the world and its count."""

    watch: Watch
    layout: Data
    data: Data
    k: int
    row: Row

    @property
    def world(self) -> Any:
        return self.row["w"]


@dataclass(frozen=True)
class Breach:
    """With an `after`, the step only loses something that was found. Else it breaks the claim."""

    before: State
    sighting: Sighting
    after: State | None = None

    @property
    def example(self) -> Example:
        state, watch = self.before, self.before.watch
        count = f", with {counter_of(watch.claim)} = {state.k}" * watch.counts_actions
        return self.sighting.example(watch.level.number, as_python(state.world) + count)


class Inventor:
    """It begins from the worlds that the watches have visited. It is seeded."""

    def __init__(self, far: Far, watches: Sequence[Watch]) -> None:
        self.far, self.stated = far, watches[0].stated
        self.names = Namespace(far.game).names
        self.watches, self._chance = watches, Random(0)
        self._source = far.game.source
        own, other = (len(t.within(one)) for one in (self._source.layout, self._source.world))
        self._layouts_share = min(0.6, own / (own + other)) * (own > 1)
        self._kept: list[State] = []
        self._broken: list[State] = []
        self._suspects: list[tuple[State, Any]] = []

    def state(self, watch: Watch, layout: Data, data: Data, k: int) -> State | None:
        """It has a world of its own, which nothing else can change."""
        for w in self.far.values([data], self._source.world):
            return State(watch, layout, data, k, self.row(watch, k, w))
        return None

    def row(self, watch: Watch, k: int, w: Any) -> Row:
        return {**self.names, "layout": watch.level.layout, "w": w, counter_of(watch.claim): k}

    @cached_property
    def reached(self) -> list[State]:
        """Distinct ones, the early first: their numbers are small and easy to read."""
        found: list[tuple[int, State]] = []
        for watch in self.watches:
            own, seen = Watch(watch.stated, watch.level), set[str]()
            layout, most = self.far.layouts[watch.level.number], _MOST_REACHED // len(self.watches)
            visits = self._chance.sample(watch.visited, len(watch.visited))
            # An invariant must hold in every first world.
            visits.sort(key=lambda visit: bool(opened(visit.walk[: min(visit.depth, 2)])[1]))
            for visit in visits[: 4 * most]:
                for data in data_of([visit.world], self._source.world):
                    key = repr((visit.k * watch.counts_actions, data))
                    is_new = len(seen) <= most and key not in seen
                    if is_new and (state := self.state(own, layout, data, visit.k)):
                        seen.add(key)
                        found.append((visit.depth, state))
        return [state for _, state in sorted(found, key=lambda pair: pair[0])]

    @cached_property
    def _around_constants(self) -> Iterator[State | None]:
        kind, levels = t.Tuple((t.INT, self._source.world)), len(self.watches)
        states: list[State | None] = []
        for first in self.reached[:levels]:
            own = [one for one in self.reached if one.watch is first.watch]
            seeds = [[one.k, one.data] for one in (first, *self._chance.choices(own, k=_SEEDS))]
            around = self.far.landmarks.around(seeds, kind, TRIES // 3 // levels, len(states))
            states += (self.state(first.watch, first.layout, data, k) for k, data in around)
        self._chance.shuffle(states)
        return cycle(states or [None])

    @cached_property
    def _extremes(self) -> Iterator[Callable[[Data], Data]]:
        return cycle(extremes(t.Tuple((self._source.layout, self._source.world))))

    def _extreme(self) -> State | None:
        parent = self._chance.choice(self.reached)
        layout, data = next(self._extremes, copy)([parent.layout, parent.data])
        watch = parent.watch if layout == parent.layout else self._laid_out(parent.watch, layout)
        return self.state(watch, layout, data, parent.k)

    def _laid_out(self, watch: Watch, layout: Data) -> Watch:
        for value in self.far.values([layout], self._source.layout):
            return Watch(watch.stated, replace(watch.level, layout=value))
        raise ValueMismatch("", "its class refuses this layout")

    def _varied(self, progress: float, *, varies_layouts: bool) -> State | None:
        chance, source, mutator = self._chance, self._source, self.far.mutator
        early = self.reached[: 1 + int(len(self.reached) * progress * chance.random())]
        pool = chance.choice([early, early, self.reached, self._kept, self._kept, self._broken])
        parent = chance.choice(pool or early)
        watch, layout, data, k = parent.watch, parent.layout, parent.data, parent.k
        if varies_layouts and chance.random() < self._layouts_share:
            layout = mutator.varied(layout, source.layout, [(layout, source.layout)], chance)
            watch = self._laid_out(watch, layout)
        for _ in range(chance.choice((1, 1, 2, 3)) - (watch is not parent.watch)):
            other = chance.choice(self.reached).data if chance.random() < 0.3 else data
            beside = [(other, source.world), (data, source.world), (layout, source.layout)]
            if watch.counts_actions and chance.random() < 0.25:
                k = max(0, mutator.varied(k, t.INT, beside, chance))
            elif chance.random() < 0.2:
                data = mutator.shifted(data, source.world, chance)
            else:
                data = mutator.varied(data, source.world, beside, chance)
        return self.state(watch, layout, data, k)

    def breaches(
        self, proof: Finding, tries: int = TRIES, *, varies_layouts: bool = False
    ) -> Iterator[Breach | None]:
        """For each try, what breaks an induction that has the proof's invariant, if anything."""
        too_slow, firsts = 0, self.reached[: len(self.watches)]
        with prints_aside(), bounded_memory():
            for suspect, action in self._suspects:
                if _admits(suspect, proof):
                    yield self._taken(suspect, proof, action)
            for n in range(tries if self.reached else 0):
                try:
                    with time_limit(_SECONDS_A_WORLD):
                        if n < len(firsts):
                            state: State | None = firsts[n]
                        elif varies_layouts and n % 3 == 1:
                            state = self._extreme()
                        elif n % (6 if varies_layouts else 3):
                            state = self._varied(n / tries, varies_layouts=varies_layouts)
                        else:
                            state = next(self._around_constants)
                        breach = self._tried(state, proof, is_first=n == 0) if state else None
                except ValueMismatch:
                    continue
                except Overrun:
                    if (too_slow := too_slow + 1) == _MOST_TOO_SLOW:
                        return
                    continue
                yield breach

    def _tried(self, state: State, proof: Finding, *, is_first: bool) -> Breach | None:
        if not _admits(state, proof):
            return None
        self._keep(self._kept, state)
        breaches = (self._taken(state, proof, one) for one in self.actions(state, is_first))
        if breach := self.stalls(state, proof) or next(filter(None, breaches), None):
            self._keep(self._broken, state)
        return breach

    def breaks(self, watch: Watch, k: int, w: Any, action: Any, proof: Finding) -> bool:
        """Whether this step breaks an induction that has the proof's invariant."""
        state = State(watch, None, None, k, self.row(watch, k, w))
        return _admits(state, proof) and self._taken(state, proof, action) is not None

    def allowed(self, proof: Finding) -> list[State]:
        """Some invented ones that have the proof's invariant, on the real layouts."""
        self._kept, self._broken = [], []
        deque(self.breaches(proof, TRIES // 2), 0)
        return self._kept

    def suspect(self, state: State | None, action: Any) -> None:
        """This step is tried first from now on."""
        self._suspects += [(state, action)] if state else []

    def _keep(self, states: list[State], state: State) -> None:
        if len(states) < _MOST_KEPT:
            states.append(state)
        elif _bulk(state) <= _bulk(states[at := self._chance.randrange(_MOST_KEPT)]):
            states[at] = state

    def actions(self, state: State, is_first: bool = False) -> Iterator[Any]:
        far, chance, source = self.far, self._chance, self._source
        yield from [RESET] * self.stated.restarts
        yield from far.choices(state.watch, state.world, chance)
        beside = [(state.data, source.world), (state.data, source.world)]
        for _ in range(_ACTIONS_OF_A_SOURCE if far.game.unlisted or far.game.model.actions else 0):
            yield from far.made_up([*beside, (state.layout, source.layout)], chance)
        for known in (far.recorded, far.actions):
            yield from known if is_first else chance.choices(known, k=2) if known else ()

    def _taken(self, state: State, proof: Finding, action: Any) -> Breach | None:
        watch, k = state.watch, state.k
        action = watch.rolled(state.world, action, self._chance)
        after, sighting = watch.take(k, state.world, action)
        if after is not None:
            k = watch.count(k, after, action)
            sighting = sighting or watch.helps(k, after)
        elif action is not RESET and watch.claim.count and k + 1 >= watch.claim.count:
            return None
        if sighting:
            return (
                None if sighting.is_exhausted else Breach(state, replace(sighting, run=(action,)))
            )
        if after is not None and (lost := _lost(proof, row := self.row(watch, k, after))):
            sighting = Sighting(f"`{lost}` is false", run=(action,), world=after)
            return Breach(state, sighting, State(watch, state.layout, None, k, row))
        return None

    def stalls(self, state: State, proof: Finding) -> Breach | None:
        """Of a claim about dead ends."""
        if not proof.moves or self.is_goal(state, state.world):
            return None
        before = [value_in(state.row, text) for text in proof.measures]
        for move in proof.moves:
            after = self.moved(state, move)
            if self.is_goal(state, after):
                return None
            row = self.row(state.watch, 0, after)
            with suppress(TypeError):
                if falls([value_in(row, text) for text in proof.measures], before):
                    return None
        return Breach(state, Sighting("no move that was found comes nearer to the goal"))

    def moved(self, state: State, move: str) -> Any:
        """The next world, `WON`, or None."""
        return state.watch.outcome(state.world, value_in(state.row, move))

    def is_goal(self, state: State, after: Any) -> bool:
        goal = state.watch.claim.goal
        if goal is None or after is None or after is WON:
            return goal is None and after is WON
        return state.watch.meets(goal, after)


def falls(after: Sequence[int], before: Sequence[int]) -> bool:
    """As `Claim.Falls`."""
    for new, old in zip(after, before, strict=True):
        if new > old or (new < old and old > 0):
            return new < old
    return False


def _bulk(state: State) -> int:
    """What goes wrong mostly does so among small numbers and short lists too."""
    return len(repr(state.data).replace("-", ""))


def _admits(state: State, proof: Finding) -> bool:
    watch, k, w = state.watch, state.k, state.world
    return not (k < 0 or _lost(proof, state.row) or watch.arrive(k, w) or watch.helps(k, w))


def _lost(proof: Finding, row: Row) -> str | None:
    return next((text for text in proof.invariant if not value_in(row, text)), None)


def first_breach(far: Far, watches: Sequence[Watch], proof: Finding) -> Breach | None:
    """On the real layouts."""
    return next(filter(None, Inventor(far, watches).breaches(proof)), None)
