"""A level clears just when the player enters its last shut door with that door's glyph."""

from extract import RESET

from ._moves import clears_level, opens_last_door

NEEDS = ("w",)


def scope_(w, action, nw, ctx):
    return "a reset" if action == RESET else None


def assert_(w, action, nw, ctx):
    return clears_level(action, ctx) == opens_last_door(w, action)
