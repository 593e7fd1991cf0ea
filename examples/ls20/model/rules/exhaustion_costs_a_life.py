"""A life is lost just when the energy runs out, and the level is then put back as it began."""

from ..maze import ARROWS
from ._moves import clears_level, exhausts, is_fresh


def scope_(w, action, nw, ctx):
    if action not in ARROWS:
        return "not an arrow"
    if clears_level(action, ctx) or ctx["state_next"] == "GAME_OVER":
        return "the level ended"
    return None


def assert_(w, action, nw, ctx):
    layout = ctx["layout"]
    if exhausts(layout, w, action):
        return nw.lives == w.lives - 1 and is_fresh(layout, nw)
    return nw.lives == w.lives
