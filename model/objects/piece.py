"""The piece that programs act on."""

from dataclasses import dataclass, replace

from extract import Sprite

from .box import Box

# The side of one square of the board, in pixels.
CELL = 4

PIECE_SHAPE = Sprite.parse("bbbb bbbb bbbb b..b")
# It reaches one pixel beyond the piece on every side, and its tooth fills the piece's notch.
SOCKET_SHAPE = Sprite.parse("...... b....b b....b b....b b.bb.b bbbbbb")


@dataclass(frozen=True)
class Piece:
    """A notched square, `scale` cells a side, turned clockwise by `turns` quarter turns."""

    x: int
    y: int
    scale: int
    turns: int
    colour: int

    @property
    def box(self) -> Box:
        """The square that it fills, notch included."""
        return Box(self.x, self.y, CELL * self.scale, CELL * self.scale)

    def moved(self, right: int, down: int) -> "Piece":
        """Moved by whole cells."""
        return replace(self, x=self.x + CELL * right, y=self.y + CELL * down)

    def turned(self, turns: int) -> "Piece":
        """Turned clockwise by quarter turns."""
        return replace(self, turns=(self.turns + turns) % 4)

    def resized(self, change: int) -> "Piece":
        """Larger or smaller, from the same top-left corner, and never smaller than one cell."""
        return replace(self, scale=max(1, self.scale + change))

    def painted(self, colour: int) -> "Piece":
        """In another colour."""
        return replace(self, colour=colour)
