"""A step into a wall leaves the player where it is."""

from ..playing import ahead


def scope_(w, action, nw, ctx):
    """None where the rule applies; otherwise the reason why not."""
    return None if ahead(w.player, action) in ctx["layout"].walls else "no wall ahead"


def assert_(w, action, nw, ctx):
    """`w` is the reading of the screen before the action, and `nw` that of the screen after."""
    return nw.player == w.player
