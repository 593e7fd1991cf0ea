"""After a reset, the screen shows what the level's first screen does."""

from extract import RESET


def scope_(w, action, nw, ctx):
    if action != RESET:
        return "not a reset"
    return None


def assert_(w, action, nw, ctx):
    return nw == ctx["layout_next"].first
