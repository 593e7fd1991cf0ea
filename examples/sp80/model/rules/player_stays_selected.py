"""The same piece stays the player, unless the action is a click or the key is interact."""

from extract import Click, Key

from ..scopes import no_move


def scope_(w, action, nw, ctx):
    if isinstance(action, Click) or action == Key.INTERACT:
        return "a click, or the key is interact"
    return no_move(action, ctx)


def assert_(w, action, nw, ctx):
    return nw.player == w.player
