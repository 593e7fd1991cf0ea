"""The things in the game."""

from dataclasses import dataclass

CELL = 8  # pixels a side
FLOOR, WALL, PLAYER, GOAL, TRAP = 5, 3, 9, 14, 8  # colours


@dataclass(frozen=True)
class Cell:
    x: int
    y: int


@dataclass(frozen=True)
class Layout:
    """What is fixed in a level."""

    walls: tuple[Cell, ...]
    traps: tuple[Cell, ...]
    goal: Cell
    entrance: Cell


@dataclass(frozen=True)
class World:
    """What changes."""

    player: Cell
