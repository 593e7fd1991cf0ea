"""A piece that a program brings to a pad stays there, as it arrived."""

from ..derive.programs import run
from ._shared import attempt_ended, submits


def scope_(w, action, nw, ctx):
    board = ctx["layout"].board
    if not submits(action, ctx):
        return "no program ran"
    if not board.pads:
        return "the level has no pads"
    ended = run(board, w.piece, w.program)
    if ended == w.piece or not any(pad.carries(ended) for pad in board.pads):
        return "the piece reached no pad"
    return attempt_ended(action, ctx)


def assert_(w, action, nw, ctx):
    return nw.piece == run(ctx["layout"].board, w.piece, w.program)
