"""What holds in every state of every run."""

from .objects import Layout, World


def mutual_exclusion(layout: Layout, w: World) -> bool:
    """The two clients never both believe that they hold the lock."""
    return not (w.is_live(w.alice) and w.is_live(w.bob))


def tokens_were_issued(layout: Layout, w: World) -> bool:
    """Nobody has a token that the server has yet to issue."""
    newest = w.lock.token
    return 0 <= w.alice.token <= newest and 0 <= w.bob.token <= newest and 0 <= w.fence <= newest


def tokens_are_distinct(layout: Layout, w: World) -> bool:
    """No token is given to both clients."""
    return w.alice.token == 0 or w.alice.token != w.bob.token


def leases_are_current(layout: Layout, w: World) -> bool:
    """A lease that has not expired is the server's newest, and has a real token."""
    return (
        (not w.is_live(w.alice) or w.alice == w.lock)
        and (not w.is_live(w.bob) or w.bob == w.lock)
        and (not w.is_live(w.lock) or w.lock.token > 0)
    )


def lock_is_sound(layout: Layout, w: World) -> bool:
    """Mutual exclusion, with all that an induction needs: any step from such a state keeps it."""
    return (
        w.now >= 0
        and tokens_were_issued(layout, w)
        and tokens_are_distinct(layout, w)
        and leases_are_current(layout, w)
        and mutual_exclusion(layout, w)
    )
