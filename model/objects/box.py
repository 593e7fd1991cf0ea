"""Rectangles of pixels."""

from dataclasses import dataclass

from extract import Click


@dataclass(frozen=True)
class Box:
    """A rectangle with its top-left corner at (x, y). It may reach beyond the screen."""

    x: int
    y: int
    width: int
    height: int

    def holds(self, click: Click) -> bool:
        """Whether a click falls inside."""
        return self.y <= click.y < self.y + self.height and self.x <= click.x < self.x + self.width

    def overlaps(self, other: "Box") -> bool:
        """Whether the two have a pixel in common."""
        return (
            self.x < other.x + other.width
            and other.x < self.x + self.width
            and self.y < other.y + other.height
            and other.y < self.y + self.height
        )
