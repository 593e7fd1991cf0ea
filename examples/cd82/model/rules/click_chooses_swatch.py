"""If the click is on a swatch, that one is chosen."""

from ..mechanics import clicked_pixel, inside
from ..scopes import no_move


def scope_(w, action, nw, ctx):
    if not any(inside(clicked_pixel(action), swatch.box) for swatch in ctx["layout"].swatches):
        return "no swatch is clicked"
    return no_move(action, ctx)


def assert_(w, action, nw, ctx):
    return inside(clicked_pixel(action), ctx["layout"].swatches[nw.swatch].box)
