"""Walking into a door with the wrong glyph changes nothing, not even the energy."""

from ..maze import ahead, is_barred


def scope_(w, action, nw, ctx):
    return None if is_barred(w.doors, w.glyph, ahead(w.player, action)) else "no door refuses"


def assert_(w, action, nw, ctx):
    return nw == w
