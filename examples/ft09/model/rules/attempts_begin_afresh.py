"""After a reset, and in a new level, the bar is full and each tile has the first colour."""

from ..bar import BAR_WIDTH
from ._situations import attempt_replaced

NEEDS = ("nw",)


def scope_(w, action, nw, ctx):
    if ctx["state_next"] == "WIN":
        return "no level follows the last"
    return "the attempt goes on" if attempt_replaced(action, ctx) is None else None


def assert_(w, action, nw, ctx):
    layout = ctx["layout_next"]
    return nw.bar == BAR_WIDTH and nw.colours == tuple(layout.palette[0] for _ in layout.tiles)
