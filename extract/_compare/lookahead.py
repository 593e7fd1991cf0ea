"""Searches of the model alone, which is far quicker than the game, for runs worth playing on both.

A world is taken as its leaves: each number or tag in it, with the path that leads there. Those of a
clock, such as a count of moves, are left out, or no position would ever come up twice.
"""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import count, zip_longest
from random import Random
from typing import Any, NamedTuple

from .._recordings.actions import BY_ID
from .._runner.crashes import USER_ERRORS
from .._runner.driver import Driver, Raised, WrongResult
from .._runner.model import Model
from .._runner.values import Seen, contents, named_parts, snapshot
from .._solve.regions import SCREEN, Region, refined
from .._vocabulary.actions import Action, Click, Move
from .._vocabulary.outcomes import WON, Outcome
from .arena import Run

Leaf = tuple[tuple[Hashable, ...], Hashable]
Position = frozenset[Leaf]

_STEPS_TO_FIND_CLOCKS = 120
_SHARE_OF_A_CLOCK = 0.7
_MOST_LANDMARKS = 16
_LONGEST_WAIT = 600
_WORLDS_BETWEEN_LESSONS = 40


def _leaves(value: Any, path: tuple[Hashable, ...], seen: Seen) -> Iterator[Leaf]:
    parts: Iterable[tuple[Hashable, Any]]
    if again := seen.again(value):
        yield path, again
        return
    if isinstance(value, set | frozenset):
        yield from ((path, snapshot(item)) for item in value)
        return
    if getattr(value, "ndim", 0):
        yield from (((*path, n), cell) for n, cell in enumerate(value.ravel().tolist()))
        return
    if (named := named_parts(value)) is not None:
        parts = named.items()
    elif isinstance(value, Mapping):
        parts = ((snapshot(key), item) for key, item in value.items())
    elif not isinstance(value, Random) and (held := contents(value)) is not None:
        parts = enumerate(held)
    else:
        yield path, snapshot(value)
        return
    for name, part in parts:
        if type(part) in (int, bool, str):
            yield (*path, name), part
        else:
            yield from _leaves(part, (*path, name), seen)


class Edge(NamedTuple):
    """The last step of a run. `result` is a world, an outcome, or None where the model fails."""

    here: Position
    run: Run
    result: Any
    there: Position | None


def _goes_on(result: Any) -> bool:
    return result is not None and not isinstance(result, Outcome)


def _endings(edges: list[Edge]) -> dict[Position, tuple[Run, Position]]:
    """A shortest way to win from each position that has one, with its last position."""
    arriving = defaultdict[Position | None, list[Edge]](list)
    for edge in edges:
        arriving[edge.there].append(edge)
    found = {e.here: (e.run[-1:], e.here) for e in arriving[None] if e.result is WON}
    for position in (waiting := list(found)):
        ending, goal = found[position]
        for edge in arriving[position]:
            if edge.here not in found:
                found[edge.here] = (edge.run[-1], *ending), goal
                waiting.append(edge.here)
    return found


class Lookahead:
    """Where the model raises, a run ends: playing it on both will show that."""

    def __init__(self, model: Model, layout: Any, offered: list[int], random: Random) -> None:
        self.steps = 0
        self._model, self._layout, self._driver = model, layout, Driver(model)
        self._keys: list[Action] = [BY_ID[n] for n in offered if n and n in BY_ID]
        # Clicks of which each has done, in some world, what no earlier one does.
        self._clicks: list[Action] = []
        self._tells_clicks_apart = True
        self._clocks: set[tuple[Hashable, ...]] = set()
        self.start = self._driver.start(layout)
        self.regions(self.start)
        self._find_clocks(random)

    def position(self, w: Any) -> Position:
        return frozenset(one for one in _leaves(w, (), Seen()) if one[0] not in self._clocks)

    def step(self, w: Any, action: Action) -> Any:
        """None where the model fails."""
        self.steps += 1
        with suppress(Raised, WrongResult):
            return self._driver.step(self._layout, w, action)
        return None

    def after(self, w: Any, run: Run) -> Any:
        for action in run:
            if not _goes_on(w := self.step(w, action)):
                break
        return w

    def moves(self, w: Any) -> list[Action]:
        suggested = []
        if self._model.actions:
            with suppress(Raised, WrongResult):
                suggested = self._driver.actions(self._layout, w)
        useful = (one for one in suggested if isinstance(one, Move))
        moves = [*useful, *self._keys, *(self._clicks if not suggested else ())]
        return list(dict.fromkeys(moves)) or [Click(0, 0)]

    def regions(self, w: Any) -> list[Region]:
        """Those that the model tells apart here. It also learns which clicks are useful."""
        found = refined(self._model, self._layout, w, [SCREEN]) if self._tells_clicks_apart else []
        if found is None:
            self._tells_clicks_apart, found = False, []
        if len(found) > 1:
            results = {snapshot(self.step(w, click)): click for click in self._clicks}
            for region in found:
                results.setdefault(snapshot(self.step(w, region.first)), region.first)
            self._clicks = list(dict.fromkeys([*self._clicks, *results.values()]))
        return found

    def _find_clocks(self, random: Random) -> None:
        w, changes, ticks = self.start, 0, Counter[tuple[tuple[Hashable, ...], bool]]()
        for _ in range(_STEPS_TO_FIND_CLOCKS):
            after = self.step(w, random.choice(self.moves(w)))
            if not _goes_on(after):
                w = self.start
                continue
            old, new = (dict(_leaves(one, (), Seen())) for one in (w, after))
            changes += old != new
            for path, value in new.items():
                if type(value) is int and type(was := old.get(path)) is int and value != was:
                    ticks[path, value > was] += 1
            w = after
        self._clocks = {path for (path, _), n in ticks.items() if n > _SHARE_OF_A_CLOCK * changes}

    def plan(self) -> Run:
        """The model's own, as far as it is made of moves."""
        with suppress(*USER_ERRORS):
            if self._model.plan:
                moves = tuple(self._model.plan(self._layout) or ())
                return moves if all(isinstance(one, Move) for one in moves) else ()
        return ()

    def edges(
        self, origins: list[tuple[Run, Any]], cost: Callable[[Position], int], steps: int
    ) -> Iterator[Edge]:
        """The steps from each position that can be reached, the cheapest first."""
        order, last = count(), self.steps + steps
        waiting = [(0, next(order), run, w, self.position(w)) for run, w in origins]
        seen = {one[-1] for one in waiting}
        for expanded in count():
            if not waiting or self.steps >= last:
                return
            _, _, run, w, here = heapq.heappop(waiting)
            if expanded % _WORLDS_BETWEEN_LESSONS == 0 and not self._model.actions:
                self.regions(w)
            for action in self.moves(w):
                after, longer = self.step(w, action), (*run, action)
                there = self.position(after) if _goes_on(after) else None
                if there is not None and there not in seen:
                    seen.add(there)
                    heapq.heappush(waiting, (cost(there), next(order), longer, after, there))
                yield Edge(here, longer, after, there)

    def outward(self, steps: int) -> Iterator[Edge]:
        return self.edges([((), self.start)], lambda _: 0, steps)

    def _along(self, run: Run) -> list[Any]:
        """The world before each action."""
        worlds = [self.start]
        for action in run[:-1]:
            if not _goes_on(w := self.step(worlds[-1], action)):
                break
            worlds.append(w)
        return worlds

    def near_misses(self, win: Run, steps: int) -> Iterator[Run]:
        """Ways to win, each with one action too many. The less that spoils, the sooner it comes.

        The model and the game may disagree on whether so little matters.
        """
        last, worlds = self.steps + steps, self._along(win)
        spread = worlds[:: -1 - len(worlds) // _MOST_LANDMARKS]
        landmarks = list(map(self.position, spread))
        origins = [(win[:k], w) for k, w in reversed(list(enumerate(worlds)))]
        edges = list(self.edges(origins, lambda p: min(len(p ^ m) for m in landmarks), steps // 2))
        endings = _endings(edges)
        astray = {e.there: e for e in edges if e.here in endings and e.there not in endings}
        kinds = defaultdict[frozenset[Hashable], list[Run]](list)
        for edge in astray.values():
            if self.steps >= last:
                break
            ending, goal = endings[edge.here]
            missed = self.after(edge.result, ending[:-1]) if edge.there else None
            spoiled = self.position(missed) ^ goal if _goes_on(missed) else ()
            kinds[frozenset(path for path, _ in spoiled)].append((*edge.run, *ending))
        turns = zip_longest(*(kinds[kind] for kind in sorted(kinds, key=len)))
        return (run for turn in turns for run in turn if run)

    def last_minute(self, win: Run) -> Iterator[Run]:
        """The win after as much waiting as the model allows, and after one action more."""
        for k, w in list(enumerate(self._along(win)))[-1:-4:-1]:
            here = self.position(w)
            for idle in self.moves(w):
                waits, waited = 0, self.step(w, idle)
                while waits < _LONGEST_WAIT and self._is_later(waited, w, here):
                    if self.after(waited, win[k:]) is not WON:
                        break
                    waits, waited = waits + 1, self.step(waited, idle)
                if 0 < waits < _LONGEST_WAIT:
                    yield from ((*win[:k], *[idle] * n, *win[k:]) for n in (waits, waits + 1))
                if waits:
                    return

    def _is_later(self, waited: Any, w: Any, here: Position) -> bool:
        """Whether only a clock has moved."""
        is_here = _goes_on(waited) and self.position(waited) == here
        return is_here and snapshot(waited) != snapshot(w)
