"""The chosen swatch stays as it is, unless the click is on a swatch."""

from ..mechanics import clicked_pixel, inside
from ..scopes import no_move


def scope_(w, action, nw, ctx):
    if any(inside(clicked_pixel(action), swatch.box) for swatch in ctx["layout"].swatches):
        return "a swatch is clicked"
    return no_move(action, ctx)


def assert_(w, action, nw, ctx):
    return nw.swatch == w.swatch
