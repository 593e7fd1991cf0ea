"""What comes out of the fog is one of the level's own doors or refills, and lies in the light."""

from ..sight import cells_in_sight, doors_in_sight
from ._moves import why_not_in_play


def scope_(w, action, nw, ctx):
    return why_not_in_play(w, action, ctx)


def assert_(w, action, nw, ctx):
    layout = ctx["layout"]
    doors = doors_in_sight(layout, nw.player, layout.doors)
    refills = cells_in_sight(layout, nw.player, layout.refills)
    return all(door in doors for door in nw.doors) and all(cell in refills for cell in nw.refills)
