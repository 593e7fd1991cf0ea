"""If a piece is clicked, the player is then one that was clicked."""

from ..mechanics import clicked_cell, inside
from ..scopes import no_move
from ..world import pieces_of


def scope_(w, action, nw, ctx):
    clicked = clicked_cell(ctx["layout"].grid, action)
    if not any(inside(clicked, piece.box) for piece in pieces_of(ctx["layout"], w)):
        return "no piece is clicked"
    return no_move(action, ctx)


def assert_(w, action, nw, ctx):
    layout = ctx["layout"]
    return inside(clicked_cell(layout.grid, action), pieces_of(layout, w)[nw.player].box)
