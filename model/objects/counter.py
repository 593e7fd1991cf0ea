"""The bar at the top of the screen, which counts the clicks that are left."""

from dataclasses import dataclass

from .box import Box

FULL_BAR = 61
BAR = Box(1, 1, FULL_BAR, 1)
BAR_COLOUR = 9
SPENT_COLOUR = 3


@dataclass(frozen=True)
class Counter:
    """A click costs one cell of the bar. With a `slow` counter, only every second click does."""

    slow: bool

    def bar(self, clicks: int) -> int:
        """How many cells are left after so many clicks."""
        return FULL_BAR - (clicks // 2 if self.slow else clicks)
