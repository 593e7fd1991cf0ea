"""A click on a tool plays its demonstration. Nothing else changes the toolbox."""

from extract import Click

from ..derive.clicks import tool_at
from ._shared import attempt_ended


def scope_(w, action, nw, ctx):
    return attempt_ended(action, ctx)


def assert_(w, action, nw, ctx):
    clicked = tool_at(ctx["layout"], action) if isinstance(action, Click) else None
    return nw.tool == (w.tool if clicked is None else clicked)
