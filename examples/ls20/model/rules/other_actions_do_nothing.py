"""Clicks, and keys other than the arrows, change nothing."""

from extract import RESET

from ..maze import ARROWS


def scope_(w, action, nw, ctx):
    return "an arrow or a reset" if action in ARROWS or action == RESET else None


def assert_(w, action, nw, ctx):
    return nw == w
