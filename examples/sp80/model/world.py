"""The things in the game. Places are in cells, as the screen shows them."""

from dataclasses import dataclass
from typing import NamedTuple

from extract import Screen, Sprite

from .mechanics import GREEN, PURPLE, RED, SILVER, WHITE, YELLOW, Bar, Box, Grid, Place

GREEN_BAR = Bar(Box(0, 0, 1, 1), pitch=Place(1, 0), slots=64, full=GREEN, empty=WHITE)
GREEN_BAR_2 = Bar(Box(63, 63, 1, 1), pitch=Place(-1, 0), slots=64, full=GREEN, empty=WHITE)
GREEN_BAR_MOVES = (30, 45, 100, 120, 100, 120)  # By level.
LAST_LEVEL = 5
PRESSES_ALLOWED = 4
HIGHEST_ROW = 3  # For a piece, counted from the taps.

# The kinds of thing, by their colours. Bars and elbows are the pieces.
BAR, ELBOW, CUP, FLOOR = RED, PURPLE, YELLOW, SILVER


class Thing(NamedTuple):
    """A charcoal cell in a bar is a tap."""

    kind: int
    sprite: Sprite
    at: Place  # Of its top left corner.

    @property
    def box(self) -> Box:
        return Box(self.at.x, self.at.y, self.sprite.width, self.sprite.height)


@dataclass(frozen=True)
class World:
    """What changes."""

    places: tuple[Place, ...]  # Of the layout's pieces.
    player: int  # Which of them is selected.
    green_bar: int  # How many slots are full.
    presses: int  # How often interact was pressed.
    moves_spent: int  # What the green bar counts.


@dataclass(frozen=True)
class Layout:
    """What is fixed in a level."""

    level: int
    grid: Grid
    board: Screen  # A pixel for each cell, without what moves.
    backdrop: Screen  # That board in full size.
    down: Place  # The way that water falls.
    bar: Bar
    pieces: tuple[Thing, ...]  # At the start. Where they overlap, the first counts.
    cups: tuple[Thing, ...]
    floors: tuple[Thing, ...]  # The walls at the sides are floors too.
    drops: tuple[Place, ...]  # One hangs from each of the board's taps.


def pieces_of(layout: Layout, w: World) -> list[Thing]:
    return [Thing(one.kind, one.sprite, w.places[n]) for n, one in enumerate(layout.pieces)]
