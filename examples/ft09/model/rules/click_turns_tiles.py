"""A click on a tile gives it the palette's next colour, and so too the tiles that it points at."""

from ..board import next_colour
from ._situations import attempt_replaced, clicked_tile


def scope_(w, action, nw, ctx):
    if clicked_tile(ctx["layout"], action) is None:
        return "no tile was clicked"
    return attempt_replaced(action, ctx)


def assert_(w, action, nw, ctx):
    layout = ctx["layout"]
    tile = clicked_tile(layout, action)
    return tile is not None and all(
        nw.colours[number] == next_colour(layout, w.colours[number]) for number in tile.turns
    )
