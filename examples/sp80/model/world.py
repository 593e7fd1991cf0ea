"""What is fixed in a level, and what changes. Positions are in cells, and water falls down."""

from dataclasses import dataclass
from typing import NamedTuple

from extract import Screen

POURINGS_ALLOWED = 4


class Cell(NamedTuple):
    x: int
    y: int


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell.x - self.x < self.width and 0 <= cell.y - self.y < self.height

    def moved(self, dx: int, dy: int) -> "Box":
        return Box(self.x + dx, self.y + dy, self.width, self.height)


@dataclass(frozen=True)
class Thing:
    """A box that may lack one cell: a bar lacks none, an elbow a corner, and a cup its mouth.

    `gap` and `tap` count from the box's corner. A bar may have a tap of its own.
    """

    box: Box
    gap: Cell | None = None
    tap: Cell | None = None

    def holds(self, cell: Cell) -> bool:
        return self.box.holds(cell) and Cell(cell.x - self.box.x, cell.y - self.box.y) != self.gap


@dataclass(frozen=True)
class Layout:
    """The grid has `size` cells a side, of `scale` pixels each. `backdrop` has no piece.

    Under each tap of the top row hangs one of the `drops`. Pieces stay within `room`.
    """

    size: int
    scale: int
    is_upside_down: bool
    backdrop: Screen
    drops: tuple[Cell, ...]
    cups: tuple[Thing, ...]
    floors: tuple[Box, ...]
    room: Box
    pieces: tuple[Thing, ...]
    actions_allowed: int
    is_last: bool

    @property
    def margin(self) -> int:
        """Pixels around the grid."""
        return (64 - self.size * self.scale) // 2


@dataclass(frozen=True)
class World:
    """No settled screen shows `pourings`, and the gauge is too short to show every action."""

    pieces: tuple[Thing, ...]
    selected: int
    actions_left: int
    pourings: int
