"""No piece moves but the player."""

from ..scopes import no_move


def scope_(w, action, nw, ctx):
    return no_move(action, ctx)


def assert_(w, action, nw, ctx):
    return all(nw.places[n] == at for n, at in enumerate(w.places) if n != w.player)
