"""A program that ends neither in the socket nor on a pad is void: the piece goes back."""

from ..derive.programs import can_rest, run
from ._shared import piece_ends_as, submits

NEEDS = ("w",)


def scope_(w, action, nw, ctx):
    board = ctx["layout"].board
    if not submits(action, ctx):
        return "no program ran"
    return "the piece came to rest" if can_rest(board, run(board, w.piece, w.program)) else None


def assert_(w, action, nw, ctx):
    return piece_ends_as(w.piece, nw, ctx)
