"""A move leaves some colours with as many pixels as they had."""

from ._scopes import within_attempt

COLOURS = None


def scope_(w, action, nw, ctx):
    return within_attempt(action, ctx)


def assert_(w, action, nw, ctx):
    return [nw.areas[colour] for colour in COLOURS] == [w.areas[colour] for colour in COLOURS]
