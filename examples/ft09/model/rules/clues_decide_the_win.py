"""A level is won exactly when a click on a tile leaves every clue met."""

from extract import RESET

from ..board import after_click, is_solved
from ._situations import clicked_tile, level_won

NEEDS = ("w",)


def scope_(w, action, nw, ctx):
    return "a reset" if action == RESET else None


def assert_(w, action, nw, ctx):
    layout = ctx["layout"]
    tile = clicked_tile(layout, action)
    solves = tile is not None and is_solved(layout, after_click(layout, w.colours, tile))
    return level_won(action, ctx) == solves
