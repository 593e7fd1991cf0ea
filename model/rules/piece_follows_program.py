"""The big circle runs the panel's program on the piece. Nothing else changes the piece."""

from ..derive.programs import submit
from ._shared import attempt_ended, submits


def scope_(w, action, nw, ctx):
    return attempt_ended(action, ctx)


def assert_(w, action, nw, ctx):
    if submits(action, ctx):
        return nw.piece == submit(ctx["layout"].board, w.piece, w.program)
    return nw.piece == w.piece
