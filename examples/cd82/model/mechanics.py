"""General mechanics: places, moving, painting and gauges. Nothing here is about one game."""

from typing import NamedTuple

from extract import Action, Click, Screen, Sprite

WHITE = 0
SLATE = 3
CHARCOAL = 4
BLACK = 5
PURPLE = 15
CLEAR = -1  # The colour of what is not drawn.


class Place(NamedTuple):
    """A column and a row, or a distance in both."""

    x: int
    y: int


NOWHERE = Place(-999, -999)


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int


class Bar(NamedTuple):
    """A row of slots, each `pitch` from the last. The first few are full, and the rest empty."""

    first: Box
    pitch: Place
    slots: int
    full: int
    empty: int


class Panel(NamedTuple):
    """A part of the screen that shows one of a few looks."""

    x: int
    y: int
    looks: tuple[Sprite, ...]


def plus(at: Place, by: Place, times: int = 1) -> Place:
    return Place(at.x + by.x * times, at.y + by.y * times)


def inside(at: Place, box: Box) -> bool:
    return box.x <= at.x < box.x + box.width and box.y <= at.y < box.y + box.height


def clicked_pixel(action: Action) -> Place:
    return Place(action.x, action.y) if isinstance(action, Click) else NOWHERE


def is_on(point: Place, sprite: Sprite, at: Place) -> bool:
    if not inside(point, Box(at.x, at.y, sprite.width, sprite.height)):
        return False
    return sprite.at(point.x - at.x, point.y - at.y) != CLEAR


def share(size: int, part: int, total: int) -> int:
    """So much of `size` as `part` is of `total`, rounded as by `round`."""
    below, rest = divmod(size * part, total)
    return below + 1 if 2 * rest + below % 2 > total else below


def draw_slots(screen: Screen, bar: Bar, begin: int, end: int, colour: int) -> Screen:
    """They touch, in a row, and so make one rectangle."""
    x, y, width, height = bar.first
    left = x + bar.pitch.x * (begin if bar.pitch.x > 0 else end - 1)
    return screen.fill(left, y, width * (end - begin), height, colour)


def draw_bar(screen: Screen, bar: Bar, length: int) -> Screen:
    screen = draw_slots(screen, bar, length, bar.slots, bar.empty)
    return draw_slots(screen, bar, 0, length, bar.full)


def draw_panel(screen: Screen, panel: Panel, look: int) -> Screen:
    return screen.stamp(panel.looks[look], panel.x, panel.y)
