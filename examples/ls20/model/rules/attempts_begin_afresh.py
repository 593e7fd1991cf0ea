"""After a reset or a cleared level, the player has three lives and all is in its first place."""

from extract import RESET

from ..objects import LIVES
from ._moves import is_fresh

NEEDS = ("nw",)


def scope_(w, action, nw, ctx):
    if ctx["state_next"] == "WIN":
        return "no level follows"
    return None if action == RESET or ctx["level_next"] > ctx["level"] else "the attempt goes on"


def assert_(w, action, nw, ctx):
    return nw.lives == LIVES and is_fresh(ctx["layout_next"], nw)
