"""The game is over just when the energy runs out on the last life."""

from extract import RESET

from ._moves import exhausts

NEEDS = ("w",)


def scope_(w, action, nw, ctx):
    return "a reset" if action == RESET else None


def assert_(w, action, nw, ctx):
    doomed = w.lives == 1 and exhausts(ctx["layout"], w, action)
    return (ctx["state_next"] == "GAME_OVER") == doomed
