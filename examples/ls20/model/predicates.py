"""The conditions that claims.txt speaks of."""

from .objects import FULL_ENERGY, LIVES, Layout, World


def gauges_in_range(layout: Layout, w: World) -> bool:
    """The energy and the lives fit the gauges that show them."""
    return 0 <= w.energy <= FULL_ENERGY and 1 <= w.lives <= LIVES
