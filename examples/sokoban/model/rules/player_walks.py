"""The player moves one cell, onto free floor or behind a pushed box, or else stays."""

from ..predicates import is_free, pushes
from ._shared import level_ended


def scope_(w, action, nw, ctx):
    return level_ended(ctx)


def assert_(w, action, nw, ctx):
    layout = ctx["layout"]
    ahead = layout.next_to(w.player, action)
    moves = is_free(layout, w, ahead) or pushes(layout, w, action)
    return nw.player == (ahead if moves else w.player)
