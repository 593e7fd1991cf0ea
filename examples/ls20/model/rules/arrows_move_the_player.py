"""An arrow moves the player one cell, unless blocked; a spring then throws it as far as it can."""

from ..maze import landing
from ._moves import stepped_to, why_not_in_play


def scope_(w, action, nw, ctx):
    return why_not_in_play(w, action, ctx)


def assert_(w, action, nw, ctx):
    layout = ctx["layout"]
    return nw.player == landing(layout, stepped_to(layout, w, action))
