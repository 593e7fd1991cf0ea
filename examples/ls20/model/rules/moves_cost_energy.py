"""A move costs the level's price, even into a wall, unless it is free or ends on a refill."""

from ..objects import FULL_ENERGY
from ._moves import is_free, why_not_in_play


def scope_(w, action, nw, ctx):
    return why_not_in_play(w, action, ctx)


def assert_(w, action, nw, ctx):
    layout = ctx["layout"]
    if nw.player in w.refills:
        return nw.energy == FULL_ENERGY
    return nw.energy == w.energy - (0 if is_free(layout, w, action) else layout.move_cost)
