"""The game is over exactly when a click takes the bar's last cell without clearing the level."""

from extract import RESET, Key

from ..objects.counter import FULL_BAR
from ._shared import cleared

NEEDS = ("w",)


def scope_(w, action, nw, ctx):
    if action == RESET:
        return "a reset"
    return None if w.bar <= 1 or ctx["state_next"] == "GAME_OVER" else "the bar has cells to spare"


def assert_(w, action, nw, ctx):
    over = ctx["state_next"] == "GAME_OVER"
    if w.bar != 1:
        return False
    if isinstance(action, Key) or cleared(ctx):
        return not over
    if not ctx["layout"].counter.slow:
        return over
    # A slow bar's last cell takes two clicks, and the screen does not say which one this is.
    return ctx["k"] + 1 >= 2 * FULL_BAR if over else nw is not None and nw.bar == 1
