"""After a reset, each colour has the area that it has on the level's first screen."""

from extract import RESET


def scope_(w, action, nw, ctx):
    return None if action == RESET else "not a reset"


def assert_(w, action, nw, ctx):
    return nw.areas == ctx["layout_next"].first_areas
