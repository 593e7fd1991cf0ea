"""Say here how the game plays. So far, the model counts the pixels of each colour."""

from dataclasses import dataclass

from extract import Screen, Unreadable

GAME = None


@dataclass(frozen=True)
class Layout:
    """What is fixed in a level."""

    first_areas: tuple[int, ...]


@dataclass(frozen=True)
class World:
    """What changes. `areas[colour]` is the number of pixels in that colour."""

    areas: tuple[int, ...]


def areas_of(screen: Screen) -> tuple[int, ...]:
    pixels = [colour for row in screen.rows() for colour in row]
    return tuple(pixels.count(colour) for colour in range(16))


def read_layout(level: int, screens: list[Screen]) -> Layout:
    """`screens` are all that were recorded of the level, beginning with its first."""
    return Layout(areas_of(screens[0]))


def read(layout: Layout, screen: Screen, previous: World | None) -> World | Unreadable:
    """Any Python will do. `components`, `find_sprite` and `to_numpy` from `extract` may help."""
    return World(areas_of(screen))
