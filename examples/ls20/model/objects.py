"""The things in a level, what changes about them, and what a screen shows of that."""

from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from extract import Key, Screen, Sprite

FULL_ENERGY = 42
LIVES = 3
SHAPE_COUNT = 6
COLOUR_COUNT = 4


class Cell(NamedTuple):
    """A square of the maze, counted from the top left."""

    column: int
    row: int


class Trait(Enum):
    """The part of a glyph that a changer changes."""

    SHAPE = "shape"
    COLOUR = "colour"
    TURNS = "turns"


class Glyph(NamedTuple):
    """What the player carries and a door asks for. Each trait counts along its own cycle."""

    shape: int
    colour: int
    turns: int

    def changed(self, trait: Trait) -> "Glyph":
        """The glyph with one trait moved on to its next value."""
        if trait == Trait.SHAPE:
            return Glyph((self.shape + 1) % SHAPE_COUNT, self.colour, self.turns)
        if trait == Trait.COLOUR:
            return Glyph(self.shape, (self.colour + 1) % COLOUR_COUNT, self.turns)
        return Glyph(self.shape, self.colour, (self.turns + 1) % 4)


class Door(NamedTuple):
    """Opens for good when the player enters with its glyph."""

    cell: Cell
    glyph: Glyph


@dataclass(frozen=True)
class Changer:
    """Goes round its route for ever. One that stands still has a route of one cell."""

    trait: Trait
    route: tuple[Cell, ...]

    def cell_at(self, clock: int) -> Cell:
        """Where it is once the player has taken `clock` steps."""
        return self.route[clock % len(self.route)]


@dataclass(frozen=True)
class Spring:
    """Throws a player who ends a move on `cell`."""

    cell: Cell
    direction: Key


@dataclass(frozen=True)
class Layout:
    """What is fixed in a level."""

    floor: tuple[tuple[bool, ...], ...]  # By row, then column. Ground never seen counts as wall.
    doors: tuple[Door, ...]
    refills: tuple[Cell, ...]
    changers: tuple[Changer, ...]
    springs: tuple[Spring, ...]
    entrance: Cell
    first_glyph: Glyph
    move_cost: int
    period: int  # After this many steps every changer is back where it began.
    hints: bool  # Whether the game stops to show that the glyph has come to fit a door.
    scenery: Screen  # The screen without the player, refills, changers or gauges.
    lamp: Sprite | None  # In fog, the shape of the light around the player.


@dataclass(frozen=True)
class World:
    """What changes in a level."""

    player: Cell
    glyph: Glyph
    energy: int
    lives: int
    doors: tuple[Door, ...]  # Those still shut.
    refills: tuple[Cell, ...]  # Those still unused.
    clock: int  # Steps taken in this life, modulo the period. No screen shows it.


@dataclass(frozen=True)
class View:
    """What one screen shows of a world. Doors and refills in the fog are left out."""

    player: Cell
    glyph: Glyph
    energy: int
    lives: int
    doors: tuple[Door, ...]
    refills: tuple[Cell, ...]
    changers: tuple[Cell | None, ...]  # In the layout's order; None in fog or under the player.
