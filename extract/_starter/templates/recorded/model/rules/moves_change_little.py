"""A move changes the area of a colour by only so many pixels."""

from ._scopes import within_attempt

MOST_PIXELS = None


def scope_(w, action, nw, ctx):
    """None where the rule applies; otherwise the reason why not."""
    return within_attempt(action, ctx)


def assert_(w, action, nw, ctx):
    """`w` is the reading of the screen before the action, and `nw` that of the screen after."""
    return all(abs(nw.areas[colour] - w.areas[colour]) <= MOST_PIXELS for colour in range(16))
