"""No action leaves both clients believing that they hold the lock."""

from ..invariants import mutual_exclusion


def scope_(w, action, nw, ctx):
    return None


def assert_(w, action, nw, ctx):
    return mutual_exclusion(ctx["layout"], nw)
