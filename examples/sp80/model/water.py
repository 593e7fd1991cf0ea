"""A pouring, from the taps until no drop moves."""

from dataclasses import dataclass, field
from typing import NamedTuple

from .world import Cell, Layout, Thing

# No pouring lasts this long: water cannot go round in a circle with two elbows.
LONGEST = 200


class Drop(NamedTuple):
    """The front of a stream."""

    x: int
    y: int
    dx: int
    dy: int


@dataclass
class Moment:
    """What one screen adds: wet cells, and the numbers of cups filled and of floors reached."""

    wet: list[Cell] = field(default_factory=list)
    cups: list[int] = field(default_factory=list)
    floors: list[int] = field(default_factory=list)


def pour(layout: Layout, pieces: tuple[Thing, ...]) -> list[Moment]:
    """The first moment opens the taps of the bars."""
    things, wet = pieces + layout.cups, list(layout.drops)
    first = Moment()
    for piece in pieces:
        if piece.tap is not None:
            under = Cell(piece.box.x + piece.tap.x, piece.box.y + piece.tap.y + 1)
            if is_free(layout, things, wet, under):
                wet.append(under)
                first.wet.append(under)
    moments, drops = [first], [Drop(cell.x, cell.y, 0, 1) for cell in wet]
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
    layout: Layout, things: tuple[Thing, ...], wet: list[Cell], drop: Drop, moment: Moment
) -> list[Drop]:
    """The drops that this one becomes. It adds to `wet` and to `moment`."""
    ahead = Cell(drop.x + drop.dx, drop.y + drop.dy)
    hit = thing_at(things, ahead)
    if hit is None:
        floor = floor_at(layout, ahead)
        if floor is not None:
            moment.floors.append(floor)
        if floor is not None or not is_inside(layout, ahead):
            return []
        if ahead not in wet:
            wet.append(ahead)
            moment.wet.append(ahead)
        return [Drop(ahead.x, ahead.y, drop.dx, drop.dy)]
    # To the left and the right of a falling drop; above and below one that runs.
    one = Cell(drop.x - abs(drop.dy), drop.y - abs(drop.dx))
    other = Cell(drop.x + abs(drop.dy), drop.y + abs(drop.dx))
    by_one, by_other = thing_at(things, one) == hit, thing_at(things, other) == hit
    cup, found = hit - (len(things) - len(layout.cups)), []
    if cup >= 0 and by_one and by_other:
        moment.cups.append(cup)
        return []
    is_elbow = cup < 0 and things[hit].gap is not None
    if is_elbow and by_other and is_free(layout, things, wet, one):
        return [turned(drop, -drop.dy, drop.dx, wet, moment)]
    if is_elbow and by_one and is_free(layout, things, wet, other):
        found.append(turned(drop, drop.dy, -drop.dx, wet, moment))
    for side in (one, other):
        if is_free(layout, things, wet, side):
            wet.append(side)
            moment.wet.append(side)
            found.append(Drop(side.x, side.y, drop.dx, drop.dy))
    return found


def turned(drop: Drop, dx: int, dy: int, wet: list[Cell], moment: Moment) -> Drop:
    """It goes that way even if the elbow itself is there."""
    cell = Cell(drop.x + dx, drop.y + dy)
    wet.append(cell)
    moment.wet.append(cell)
    return Drop(cell.x, cell.y, dx, dy)


def thing_at(things: tuple[Thing, ...], cell: Cell) -> int | None:
    """Of those that overlap, the first."""
    return next((number for number, thing in enumerate(things) if thing.holds(cell)), None)


def floor_at(layout: Layout, cell: Cell) -> int | None:
    return next((number for number, floor in enumerate(layout.floors) if floor.holds(cell)), None)


def is_inside(layout: Layout, cell: Cell) -> bool:
    """In the grid, and no tap of the top row."""
    is_tap = Cell(cell.x, cell.y + 1) in layout.drops
    return 0 <= cell.x < layout.size and 0 <= cell.y < layout.size and not is_tap


def is_free(layout: Layout, things: tuple[Thing, ...], wet: list[Cell], cell: Cell) -> bool:
    is_solid = thing_at(things, cell) is not None or floor_at(layout, cell) is not None
    return is_inside(layout, cell) and not is_solid and cell not in wet


def succeeds(layout: Layout, moments: list[Moment]) -> bool:
    """Every cup is filled, and no floor is reached."""
    filled = {cup for moment in moments for cup in moment.cups}
    return len(filled) == len(layout.cups) and not any(moment.floors for moment in moments)
