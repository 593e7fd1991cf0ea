"""A reset brings back the level's first screen, or after a win the game's.

As an attempt's first action it restarts the whole game too, except in competition mode.
"""

from extract import RESET

from ._shared import is_fresh

NEEDS = ("nw",)


def scope_(w, action, nw, ctx):
    return None if action == RESET else "not a reset"


def assert_(w, action, nw, ctx):
    if ctx["state"] == "WIN":
        right_level = ctx["level_next"] == 0
    elif ctx["k"] == 0:
        right_level = ctx["level_next"] in (0, ctx["level"])
    else:
        right_level = ctx["level_next"] == ctx["level"]
    return right_level and ctx["state_next"] == "NOT_FINISHED" and is_fresh(nw, ctx["layout_next"])
