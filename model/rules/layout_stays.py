"""The reader finds the same socket, walls and emitters before and after a move."""

from ._shared import attempt_ended


def scope_(w, action, nw, ctx):
    return attempt_ended(action, ctx)


def assert_(w, action, nw, ctx):
    return nw.scenery == w.scenery
