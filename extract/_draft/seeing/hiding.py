"""Where a steered cell goes while something is drawn over it: the likeliest way between sightings.

What is likely is counted in the record, first from the steps that show, and then from all.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from itertools import pairwise
from math import log2
from typing import NamedTuple

import numpy as np

from ..library.looking import UNKNOWN, Pixels
from ..library.mechanics import OUTSIDE, SIDES, STILL, Box, Place, distance, inside, plus
from .areas import cell_at

_BEAM = 10
_STUCK = 4
# A colour of so few cells may be a portal's.
_FEW = 6
# In bits: for a step of no known kind, and for being unseen on the open floor.
_ODD, _UNCOVERED = 16.0, 12.0
_PRIORS: dict[Hashable, float] = {"step": 1.0, "stay": 0.3}


class Sight(NamedTuple):
    """A frame, with the step that its action asked for. That is None where an attempt begins."""

    cells: Pixels
    floor: int
    start: Place
    by: Place | None


class _Way(NamedTuple):
    cost: float
    places: tuple[Place, ...]


def _steps(before: Sight, at: Place, by: Place) -> Iterator[tuple[Hashable, Place]]:
    """Kinds of step, each with where it ends."""
    cells, target = before.cells, plus(at, by)
    ahead = cell_at(cells, target)
    yield from (("stay", at), ("step", target), ("start", before.start))
    for side in SIDES:
        yield ("drift", side), plus(at, side)
        yield ("push", side), plus(target, side)
        to = target
        while ahead not in (before.floor, OUTSIDE) and cell_at(cells, plus(to, side)) == ahead:
            to = plus(to, side)
        yield ("run", side == by or side), to
    to = plus(target, by)
    while by != STILL and (here := cell_at(cells, to)) != OUTSIDE:
        yield ("slide", here, cell_at(cells, plus(to, by))), to
        to = plus(to, by)
    if ahead not in (before.floor, OUTSIDE):
        sizes = np.bincount(cells[cells >= 0])
        for y, x in np.argwhere((cells >= 0) & (sizes[cells.clip(0)] <= _FEW)).tolist():
            yield ("jump", cells.item(y, x)), Place(x, y)


class _Habits:
    """How often each kind of step follows, by the colour ahead and by the colour above."""

    def __init__(self, sights: list[Sight], own: set[int], places: list[Place | None]) -> None:
        self.sights, self.own = sights, own
        self.counts = defaultdict[Hashable, Counter[Hashable]](Counter)
        for frame, (at, to) in enumerate(pairwise(places), 1):
            if at and to and (by := sights[frame].by) is not None:
                kind = next((k for k, end in _steps(sights[frame - 1], at, by) if end == to), None)
                for context in self._contexts(frame, at, by):
                    self.counts[context][kind] += 1

    def _contexts(self, frame: int, at: Place, by: Place) -> list[Hashable]:
        before = self.sights[frame - 1]
        above = cell_at(before.cells, at)
        ahead = None if by == STILL else cell_at(before.cells, plus(at, by))
        is_bare = above in self.own or above == before.floor
        return [ahead] if is_bare else [ahead, ("under", above)]

    def _pricing(self, context: Hashable) -> Callable[[Hashable], float]:
        seen = self.counts[context]
        total = seen.total() + 2
        return lambda kind: log2(total / (seen[kind] + _PRIORS.get(kind, 0.02)))

    def costs(self, frame: int, at: Place) -> dict[Place, float]:
        """Of each place that may follow this one."""
        before, now = self.sights[frame - 1 : frame + 1]
        assert now.by is not None
        ahead, *above = map(self._pricing, self._contexts(frame, at, now.by))
        found: dict[Place, float] = {}
        for kind, to in _steps(before, at, now.by):
            if kind in _PRIORS or inside(to, Box(0, 0, *now.cells.shape[::-1])):
                cost = min([ahead(kind), *(price(kind) + 1 for price in above)])
                # A piece in the open seldom strays, unless the record shows that.
                cost += 3 * (
                    not above and isinstance(kind, tuple) and kind[0] == "drift" and cost > 5
                )
                met = self.counts[cell_at(before.cells, to)]
                # What has blocked it is no place to hide.
                cost += (to != at) * log2((met.total() + 1) / (met.total() - met["stay"] + 1))
                found[to] = min(cost, found.get(to, cost))
        return found


def _covers(sights: list[Sight], places: list[Place | None]) -> set[int]:
    """The colours that may hide it: rare ones, and those there or ahead as it vanished."""
    found = {UNKNOWN}
    for now, at, to in zip(sights[1:], places, places[1:], strict=False):
        if at and not to and now.by is not None:
            sizes = np.bincount(now.cells[now.cells >= 0])
            near = {cell_at(now.cells, one) for one in (at, plus(at, now.by))}
            found |= {*near, *np.flatnonzero(sizes <= _FEW).tolist()} - {now.floor}
    return found


def _likeliest(
    habits: _Habits, covers: set[int], first: int, at: Place, places: list[Place | None]
) -> list[Place]:
    """Its places from the frame `first` on, for as long as it is not seen."""
    ways, sights = [_Way(0.0, (at,))], habits.sights
    for frame in range(first, len(places)):
        if sights[frame].by is None:
            break
        if seen := places[frame]:

            def total(way: _Way, frame: int = frame, seen: Place = seen) -> float:
                odd = _ODD + distance(way.places[-1], seen)
                return way.cost + habits.costs(frame, way.places[-1]).get(seen, odd)

            return list(min(ways, key=total).places[1:])
        best: dict[Place, _Way] = {}
        for way in ways:
            for to, cost in habits.costs(frame, way.places[-1]).items():
                is_bare = cell_at(sights[frame].cells, to) not in covers
                # Once it is stuck, that is no surprise any more.
                cost *= way.places[-_STUCK:] != (to,) * _STUCK
                cost += way.cost + _UNCOVERED * is_bare
                if to not in best or cost < best[to].cost:
                    best[to] = _Way(cost, (*way.places, to))
        ways = sorted(best.values())[:_BEAM] or ways
    return list(min(ways).places[1:])


def traced(sights: list[Sight], own: set[int], places: list[Place | None]) -> list[Place | None]:
    """With a guess for each None, where something may cover it. `own` has the piece's colours."""
    found, covers = places, _covers(sights, places)
    for _ in range(2 * (None in places)):
        habits, found = _Habits(sights, own, found), list(places)
        for frame, at in enumerate(places[:-1], 1):
            if at and places[frame] is None:
                for n, to in enumerate(_likeliest(habits, covers, frame, at, places), frame):
                    cells, floor, *_ = sights[n]
                    found[n] = to if cell_at(cells, to) != floor else None
    return found
