"""A click costs one cell of the bar, and a key none. A slow bar charges every second click.

No screen shows whether a slow bar will charge the next click, and `k` counts keys as well as
clicks. So there the rule says all that can be known: a click costs at most one cell, and no more
than half of the actions so far have cost one. `step` counts the clicks, and is exact.
"""

from extract import Key

from ..objects.counter import FULL_BAR
from ._shared import attempt_ended


def scope_(w, action, nw, ctx):
    return attempt_ended(action, ctx)


def assert_(w, action, nw, ctx):
    paid = w.bar - nw.bar
    if isinstance(action, Key):
        return paid == 0
    if ctx["layout"].counter.slow:
        return 0 <= paid <= 1 and 2 * (FULL_BAR - nw.bar) <= ctx["k"] + 1
    return paid == 1
