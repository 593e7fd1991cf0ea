"""Clearing a level leads to the next one, with a full bar and every switch off."""

from extract import RESET

from ._shared import cleared, is_fresh

NEEDS = ("nw",)


def scope_(w, action, nw, ctx):
    if action == RESET:
        return "a reset"
    if ctx["state_next"] == "WIN":
        return "no level is left"
    return None if cleared(ctx) else "the level was not cleared"


def assert_(w, action, nw, ctx):
    return (
        ctx["level_next"] == ctx["level"] + 1
        and all(code == 0 for code in nw.program)
        and is_fresh(nw, ctx["layout_next"])
    )
