"""No move grows the charcoal bar."""

from ..scopes import no_move


def scope_(w, action, nw, ctx):
    return no_move(action, ctx)


def assert_(w, action, nw, ctx):
    return nw.charcoal_bar <= w.charcoal_bar
