"""Where no wall is in the way, an arrow key moves the player by one cell, and others do not."""

from extract import RESET

from ..playing import ahead


def scope_(w, action, nw, ctx):
    if action == RESET or ctx["level_next"] != ctx["level"]:
        return "a new attempt begins"
    return "a wall is ahead" if ahead(w.player, action) in ctx["layout"].walls else None


def assert_(w, action, nw, ctx):
    return nw.player == ahead(w.player, action)
