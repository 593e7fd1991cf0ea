"""A push moves the box ahead by one cell, and no other."""

from ..predicates import pushes
from ._shared import level_ended


def scope_(w, action, nw, ctx):
    return level_ended(ctx) if pushes(ctx["layout"], w, action) else "not a push"


def assert_(w, action, nw, ctx):
    ahead = ctx["layout"].next_to(w.player, action)
    beyond = ctx["layout"].next_to(ahead, action)
    return w.boxes - nw.boxes == {ahead} and nw.boxes - w.boxes == {beyond}
