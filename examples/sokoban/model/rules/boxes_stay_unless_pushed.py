"""Nothing but a push moves a box."""

from ..predicates import pushes
from ._shared import level_ended


def scope_(w, action, nw, ctx):
    return "a push" if pushes(ctx["layout"], w, action) else level_ended(ctx)


def assert_(w, action, nw, ctx):
    return nw.boxes == w.boxes
