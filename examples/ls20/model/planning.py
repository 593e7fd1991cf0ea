"""Finding a way to win. Nothing here is trusted: a plan counts only once it is replayed."""

from collections import defaultdict
from functools import cache
from heapq import heappop, heappush
from itertools import count

from extract import WON, Key, Outcome

from .maze import ARROWS
from .objects import COLOUR_COUNT, SHAPE_COUNT, Door, Glyph, Layout, World
from .stepping import start, step

# A guess that steers the search. Plans may come out a little longer, but are found far sooner.
_MOVES_PER_CHANGE = 4


def actions(layout: Layout, w: World) -> tuple[Key, ...]:
    """Only the arrows do anything."""
    return ARROWS


def plan(layout: Layout) -> list[Key] | None:
    """A win by best-first search, or None. It loses no life, since that undoes all progress."""
    if not layout.doors:  # The recordings never reached it in the fog.
        return None
    first, arrival = start(layout), count()
    frontier: list[tuple[int, int, World, list[Key]]] = [(0, next(arrival), first, [])]
    reached: dict[object, list[World]] = defaultdict(list)
    while frontier:
        _, _, w, moves = heappop(frontier)
        for move in ARROWS:
            after = step(layout, w, move)
            if after == WON:
                return [*moves, move]
            if isinstance(after, Outcome) or after.lives < first.lives:
                continue
            rivals = reached[after.player, after.glyph, after.doors, after.clock]
            if not any(_is_as_well_supplied(rival, after) for rival in rivals):
                rivals.append(after)
                estimate = len(moves) + _MOVES_PER_CHANGE * _changes_left(after.glyph, after.doors)
                heappush(frontier, (estimate, next(arrival), after, [*moves, move]))
    return None


def _is_as_well_supplied(w: World, other: World) -> bool:
    return w.energy >= other.energy and all(refill in w.refills for refill in other.refills)


@cache
def _changes_left(glyph: Glyph, doors: tuple[Door, ...]) -> int:
    """How often the glyph must change to open the doors in turn, from the top down."""
    changes = 0
    for door in doors:
        changes += (door.glyph.shape - glyph.shape) % SHAPE_COUNT
        changes += (door.glyph.colour - glyph.colour) % COLOUR_COUNT
        changes += (door.glyph.turns - glyph.turns) % 4
        glyph = door.glyph
    return changes
