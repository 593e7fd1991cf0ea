"""Each changer goes one cell along its route when the player steps, and waits when it is blocked.

A screen does not show which way a changer is heading, so either way along a track will do.
"""

from ..sight import sighting
from ._moves import is_blocked, why_not_in_play


def scope_(w, action, nw, ctx):
    return why_not_in_play(w, action, ctx)


def assert_(w, action, nw, ctx):
    layout = ctx["layout"]
    pace = 0 if is_blocked(layout, w, action) else 1
    return all(
        any(
            sighting(layout, w.player, cell) == before
            and sighting(layout, nw.player, changer.cell_at(clock + pace)) == after
            for clock, cell in enumerate(changer.route)
        )
        for changer, before, after in zip(layout.changers, w.changers, nw.changers, strict=True)
    )
