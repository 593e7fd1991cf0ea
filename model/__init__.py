"""tn36, a game of ARC-AGI-3 by the ARC Prize Foundation: program a piece into its socket.

Each of the seven levels has a board with a piece and a socket, and under it a panel of switches.
A column of switches spells one instruction in binary: move, turn, resize or paint the piece.
A click on the big circle runs the columns from left to right. If the piece then matches the
socket in place, size, direction and colour, the level is won. If it ends on a pad, it stays
there for the next program. Otherwise it goes back to where it was.

Walls cancel an instruction that would end inside them. The beams of the last level stop the
piece for the rest of the program. The toolbox, on the left, demonstrates some instructions.
Clicks use up the bar at the top, and the game is over when it is empty.
"""

from .animation import animate, render_end
from .objects.layout import Layout
from .objects.world import View, World
from .plan import actions, plan
from .predicates import (
    bar_in_range,
    clicks_within,
    larger_than_socket,
    submits_shrink,
)
from .read.layout import read_layout
from .read.view import read
from .render import render
from .step import observe, start, step

GAME = "tn36-ef4dde99"

__all__ = [
    "GAME",
    "Layout",
    "View",
    "World",
    "actions",
    "animate",
    "bar_in_range",
    "clicks_within",
    "larger_than_socket",
    "observe",
    "plan",
    "read",
    "read_layout",
    "render",
    "render_end",
    "start",
    "step",
    "submits_shrink",
]
