"""A click on the screen that hits no tile costs nothing, and ends nothing."""

from ._situations import is_miss, level_won


def scope_(w, action, nw, ctx):
    return None if is_miss(ctx["layout"], action) else "not a miss"


def assert_(w, action, nw, ctx):
    return nw.bar == w.bar and ctx["state_next"] == "NOT_FINISHED" and not level_won(action, ctx)
