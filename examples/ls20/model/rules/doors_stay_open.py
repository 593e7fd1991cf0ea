"""A door vanishes when the player enters it. No other door comes, goes or changes its glyph."""

from ..sight import doors_in_sight
from ._moves import why_not_in_play


def scope_(w, action, nw, ctx):
    return why_not_in_play(w, action, ctx)


def assert_(w, action, nw, ctx):
    layout = ctx["layout"]
    shut = tuple(door for door in w.doors if door.cell != nw.player)
    # Only cells that both screens show can be compared.
    return doors_in_sight(layout, w.player, nw.doors) == doors_in_sight(layout, nw.player, shut)
