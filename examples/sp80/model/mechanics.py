"""General mechanics: places, moving, painting and gauges. Nothing here is about one game."""

from typing import NamedTuple

from extract import Action, Click, Screen, Sprite

WHITE = 0
SILVER = 1
CHARCOAL = 4
MAGENTA = 6
RED = 8
BLUE = 9
YELLOW = 11
ORANGE = 12
MAROON = 13
GREEN = 14
PURPLE = 15
CLEAR = -1  # The colour of what is not drawn.


class Place(NamedTuple):
    """A column and a row, or a distance in both."""

    x: int
    y: int


STILL = Place(0, 0)
NOWHERE = Place(-999, -999)


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int


class Grid(NamedTuple):
    """Where the board is on the screen. A cell has `cell` pixels a side."""

    cell: int
    left: int
    top: int
    columns: int
    rows: int


class Bar(NamedTuple):
    """A row of slots, each `pitch` from the last. The first few are full, and the rest empty."""

    first: Box
    pitch: Place
    slots: int
    full: int
    empty: int


def plus(at: Place, by: Place, times: int = 1) -> Place:
    return Place(at.x + by.x * times, at.y + by.y * times)


def inside(at: Place, box: Box) -> bool:
    return box.x <= at.x < box.x + box.width and box.y <= at.y < box.y + box.height


def clicked_cell(grid: Grid, action: Action) -> Place:
    if not isinstance(action, Click):
        return NOWHERE
    at = Place((action.x - grid.left) // grid.cell, (action.y - grid.top) // grid.cell)
    return at if inside(at, Box(0, 0, grid.columns, grid.rows)) else NOWHERE


def is_empty(sprite: Sprite) -> bool:
    return sprite == sprite.tint(0).without(0)


def is_on(point: Place, sprite: Sprite, at: Place) -> bool:
    if not inside(point, Box(at.x, at.y, sprite.width, sprite.height)):
        return False
    return sprite.at(point.x - at.x, point.y - at.y) != CLEAR


def stands_on(board: Screen, sprite: Sprite, at: Place, floors: tuple[int, ...]) -> bool:
    """Whether all of the sprite is on the board, and over these colours only."""
    if not (0 <= at.x <= board.width - sprite.width and 0 <= at.y <= board.height - sprite.height):
        return False
    under = board.crop(at.x, at.y, sprite.width, sprite.height).sprite().masked(sprite, 0, 0)
    for colour in floors:
        under = under.without(colour)
    return is_empty(under)


def share(size: int, part: int, total: int) -> int:
    """So much of `size` as `part` is of `total`, rounded as by `round`."""
    below, rest = divmod(size * part, total)
    return below + 1 if 2 * rest + below % 2 > total else below


def draw(screen: Screen, grid: Grid, sprite: Sprite, at: Place) -> Screen:
    """Draw a sprite that is measured in cells."""
    x, y = plus(Place(grid.left, grid.top), at, grid.cell)
    return screen.stamp(sprite.scale(grid.cell), x, y)


def draw_slots(screen: Screen, bar: Bar, begin: int, end: int, colour: int) -> Screen:
    """They touch, in a row, and so make one rectangle."""
    x, y, width, height = bar.first
    left = x + bar.pitch.x * (begin if bar.pitch.x > 0 else end - 1)
    return screen.fill(left, y, width * (end - begin), height, colour)


def draw_bar(screen: Screen, bar: Bar, length: int) -> Screen:
    screen = draw_slots(screen, bar, length, bar.slots, bar.empty)
    return draw_slots(screen, bar, 0, length, bar.full)
