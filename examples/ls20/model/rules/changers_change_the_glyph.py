"""The glyph changes just when the player arrives on a changer, and then in that changer's trait."""

from ..objects import Changer, Layout, View
from ..sight import in_sight
from ._moves import why_not_in_play


def _maybe_underfoot(layout: Layout, w: View) -> list[Changer]:
    """The changers that are not to be seen, and whose route the player stands on."""
    return [
        changer
        for changer, cell in zip(layout.changers, w.changers, strict=True)
        if cell is None and w.player in changer.route
    ]


def scope_(w, action, nw, ctx):
    reason = why_not_in_play(w, action, ctx)
    if reason is not None:
        return reason
    layout = ctx["layout"]
    for changer in _maybe_underfoot(layout, nw):
        if not all(in_sight(layout, nw.player, cell) for cell in changer.route):
            return "a changer may be under the player or in the fog"
    return None


def assert_(w, action, nw, ctx):
    glyph = w.glyph
    if nw.player != w.player:
        for changer in _maybe_underfoot(ctx["layout"], nw):
            glyph = glyph.changed(changer.trait)
    return nw.glyph == glyph
