"""A click on a switch flips that switch. Nothing else changes the panel."""

from extract import Click

from ._shared import attempt_ended


def scope_(w, action, nw, ctx):
    return attempt_ended(action, ctx)


def assert_(w, action, nw, ctx):
    panel = ctx["layout"].panel
    if isinstance(action, Click) and panel.box.holds(action):
        return nw.program == panel.flip(w.program, action)
    return nw.program == w.program
