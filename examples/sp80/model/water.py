"""A pouring, from the taps until no drop moves. Lean gets a translation of this."""

from dataclasses import dataclass, field
from typing import NamedTuple

from .mechanics import CHARCOAL, Box, Place, inside, is_on, plus
from .world import CUP, ELBOW, FLOOR, Layout, Thing, World, pieces_of

LONGEST = 200  # No pouring lasts this long: two elbows cannot lead water round in a circle.


class Drop(NamedTuple):
    """The front of a stream."""

    at: Place
    way: Place


@dataclass
class Moment:
    """What one screen adds."""

    wet: list[Place] = field(default_factory=list)
    reached: list[Thing] = field(default_factory=list)  # Cups and floors.


def pour(layout: Layout, w: World) -> list[Moment]:
    """The first moment opens the taps in the bars."""
    pieces = pieces_of(layout, w)
    things, wet, first = [*pieces, *layout.cups, *layout.floors], list(layout.drops), Moment()
    for piece in pieces:
        for x in range(piece.sprite.width):
            under = plus(Place(piece.at.x + x, piece.at.y), layout.down)
            if piece.sprite.at(x, 0) == CHARCOAL and is_free(layout, things, wet, under):
                soak(under, layout.down, wet, first)
    moments, drops = [first], [Drop(at, layout.down) for at in wet]
    for _ in range(LONGEST):
        moment, moved = Moment(), []
        for drop in drops:
            moved += flow(layout, things, wet, drop, moment)
        moments.append(moment)
        drops = moved
        if not drops:
            break
    return moments


def flow(
    layout: Layout, things: list[Thing], wet: list[Place], drop: Drop, moment: Moment
) -> list[Drop]:
    """The drops that this one becomes. It adds to `wet` and to `moment`."""
    at, way = drop
    ahead = plus(at, way)
    hit = thing_at(things, ahead)
    if hit is None:
        if ahead in wet:
            return [Drop(ahead, way)]
        return [soak(ahead, way, wet, moment)] if is_open(layout, ahead) else []
    # In the upright level: left and right of a falling drop, above and below one that runs.
    across = Place(abs(way.y), abs(way.x))
    one, other = plus(at, across, -layout.down.y), plus(at, across, layout.down.y)
    by_one, by_other = thing_at(things, one) == hit, thing_at(things, other) == hit
    if hit.kind == FLOOR or (hit.kind == CUP and by_one and by_other):
        moment.reached.append(hit)
        return []
    # A drop turns by these even where that takes it into the elbow itself.
    right, left, found = Place(-way.y, way.x), Place(way.y, -way.x), []
    if hit.kind == ELBOW and by_other and is_free(layout, things, wet, one):
        return [soak(plus(at, right), right, wet, moment)]
    if hit.kind == ELBOW and by_one and is_free(layout, things, wet, other):
        found.append(soak(plus(at, left), left, wet, moment))
    for side in (one, other):
        if is_free(layout, things, wet, side):
            found.append(soak(side, way, wet, moment))
    return found


def soak(at: Place, way: Place, wet: list[Place], moment: Moment) -> Drop:
    wet.append(at)
    moment.wet.append(at)
    return Drop(at, way)


def thing_at(things: list[Thing], at: Place) -> Thing | None:
    return next((thing for thing in things if is_on(at, thing.sprite, thing.at)), None)


def is_open(layout: Layout, at: Place) -> bool:
    """On the board, and none of its taps."""
    board = layout.board
    return inside(at, Box(0, 0, board.width, board.height)) and board.at(at.x, at.y) != CHARCOAL


def is_free(layout: Layout, things: list[Thing], wet: list[Place], at: Place) -> bool:
    return is_open(layout, at) and at not in wet and thing_at(things, at) is None


def reached_in(moments: list[Moment]) -> list[Thing]:
    return [thing for moment in moments for thing in moment.reached]


def succeeds(layout: Layout, moments: list[Moment]) -> bool:
    """Every cup is filled, and no floor is reached."""
    reached = reached_in(moments)
    return all(cup in reached for cup in layout.cups) and all(one.kind == CUP for one in reached)
