"""A tile keeps its colour unless it is clicked, or the clicked tile points at it."""

from ._situations import attempt_replaced, clicked_tile


def scope_(w, action, nw, ctx):
    return attempt_replaced(action, ctx)


def assert_(w, action, nw, ctx):
    tile = clicked_tile(ctx["layout"], action)
    if tile is None:
        return nw.colours == w.colours
    return len(nw.colours) == len(w.colours) and all(
        before == after or number in tile.turns
        for number, (before, after) in enumerate(zip(w.colours, nw.colours, strict=True))
    )
