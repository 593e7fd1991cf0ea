"""A refill vanishes when the player reaches it. No other refill comes or goes."""

from ..sight import cells_in_sight
from ._moves import why_not_in_play


def scope_(w, action, nw, ctx):
    return why_not_in_play(w, action, ctx)


def assert_(w, action, nw, ctx):
    layout = ctx["layout"]
    left = tuple(refill for refill in w.refills if refill != nw.player)
    # Only cells that both screens show can be compared.
    return cells_in_sight(layout, w.player, nw.refills) == cells_in_sight(layout, nw.player, left)
