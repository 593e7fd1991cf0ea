"""The conditions that claims.txt speaks of."""

from .objects import Layout, World


def mutual_exclusion(layout: Layout, w: World) -> bool:
    """The two clients never both believe that they hold the lock."""
    return not (w.is_live(w.alice) and w.is_live(w.bob))


def lock_is_free(layout: Layout, w: World) -> bool:
    """The server would grant the lock to whoever asks."""
    return not w.is_live(w.lock)
