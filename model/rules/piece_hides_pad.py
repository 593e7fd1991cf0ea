"""Every pad shows, but for the one that carries the piece."""

from ..objects.pads import uncovered
from ._shared import attempt_ended


def scope_(w, action, nw, ctx):
    return attempt_ended(action, ctx)


def assert_(w, action, nw, ctx):
    return nw.pads == uncovered(ctx["layout"].board.pads, nw.piece)
