"""How the game moves."""

from dataclasses import replace

from extract import LOST, WON, Click, Key, Move, Outcome

from .water import pour, succeeds
from .world import POURINGS_ALLOWED, Box, Cell, Layout, Thing, World

ARROWS = {Key.UP: (0, -1), Key.DOWN: (0, 1), Key.LEFT: (-1, 0), Key.RIGHT: (1, 0)}


def start(layout: Layout) -> World:
    return World(layout.pieces, nearest(layout.pieces), layout.actions_allowed, pourings=0)


def step(layout: Layout, w: World, action: Move) -> World | Outcome:
    w = arranged(layout, w, action)
    if w.actions_left <= 0:
        return LOST
    if action != Key.INTERACT:
        return w
    if w.pourings >= POURINGS_ALLOWED:
        return LOST
    if succeeds(layout, pour(layout, w.pieces)):
        return WON
    return replace(w, selected=nearest(w.pieces), pourings=w.pourings + 1)


def arranged(layout: Layout, w: World, action: Move) -> World:
    """All that an action does but pour. Even the one that loses does this much."""
    w = replace(w, actions_left=w.actions_left - 1)
    if isinstance(action, Click):
        cell = cell_under(layout, action)
        under = (number for number, piece in enumerate(w.pieces) if piece.box.holds(cell))
        return replace(w, selected=next(under, w.selected))
    if not (isinstance(action, Key) and action in ARROWS):
        return w
    (dx, dy), sign, piece = ARROWS[action], -1 if layout.is_upside_down else 1, w.pieces[w.selected]
    box = piece.box.moved(sign * dx, sign * dy)
    if not has_room(layout, box):
        return w
    pieces = (*w.pieces[: w.selected], replace(piece, box=box), *w.pieces[w.selected + 1 :])
    return replace(w, pieces=pieces)


def nearest(pieces: tuple[Thing, ...]) -> int:
    """The piece that is selected at first, and after a pouring: that nearest to the origin."""
    distances = [piece.box.x * piece.box.x + piece.box.y * piece.box.y for piece in pieces]
    return distances.index(min(distances))


def has_room(layout: Layout, box: Box) -> bool:
    """Pieces may overlap each other, but keep a cell away from the cups."""
    far = Cell(box.x + box.width - 1, box.y + box.height - 1)
    is_inside = layout.room.holds(Cell(box.x, box.y)) and layout.room.holds(far)
    return is_inside and not any(is_near(box, cup.box) for cup in layout.cups)


def is_near(a: Box, b: Box) -> bool:
    return b.x - a.width <= a.x <= b.x + b.width and b.y - a.height <= a.y <= b.y + b.height


def cell_under(layout: Layout, click: Click) -> Cell:
    x, y = (63 - click.x, 63 - click.y) if layout.is_upside_down else (click.x, click.y)
    return Cell((x - layout.margin) // layout.scale, (y - layout.margin) // layout.scale)


def actions(layout: Layout, w: World) -> list[Move]:
    """The keys, and a click on each piece."""
    corners = [(piece.box.x, piece.box.y) for piece in w.pieces]
    pixels = [
        (layout.margin + x * layout.scale, layout.margin + y * layout.scale) for x, y in corners
    ]
    clicks = [Click(63 - x, 63 - y) if layout.is_upside_down else Click(x, y) for x, y in pixels]
    return [*ARROWS, Key.INTERACT, *clicks]
