"""Levels, positions and moves."""

from dataclasses import dataclass
from enum import Enum

# Cells are numbered in reading order: `row * width + column`.
Cell = int


class Action(Enum):
    """The direction in which the player tries to walk."""

    UP = "up"
    DOWN = "down"
    LEFT = "left"
    RIGHT = "right"


@dataclass(frozen=True)
class World:
    """Where the player and the boxes are. One box is as good as another."""

    player: Cell
    boxes: frozenset[Cell]


@dataclass(frozen=True)
class Layout:
    """A level. All that is not floor is wall, and walls surround the player."""

    width: int
    height: int
    floor: frozenset[Cell]
    goals: frozenset[Cell]
    first: World

    def next_to(self, cell: Cell, action: Action) -> Cell:
        """A cell's neighbour in one direction."""
        match action:
            case Action.UP:
                return cell - self.width
            case Action.DOWN:
                return cell + self.width
            case Action.LEFT:
                return cell - 1
            case Action.RIGHT:
                return cell + 1
