"""A level is cleared exactly when a program leaves the piece fitting the socket."""

from extract import RESET

from ._shared import cleared, fits

NEEDS = ("w",)


def scope_(w, action, nw, ctx):
    return "a reset" if action == RESET else None


def assert_(w, action, nw, ctx):
    return cleared(ctx) == fits(w, action, ctx)
