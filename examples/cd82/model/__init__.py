"""cd82: paint a canvas until it matches the picture in the corner.

The arrow keys carry a bucket round the canvas, through eight places. INTERACT pours it over the
half of the canvas that is nearest. A click on a swatch changes the paint. From level 2 on, a
dropper stands behind the bucket at the four sides, and a click on it paints a small patch.

The level is won when the canvas matches the picture everywhere but on its two diagonals. The
charcoal bar shows the moves spent: the hundredth loses, whatever it is.
"""

from .drawing import animate, render, render_end
from .playing import actions, observe, start, step
from .reading import read, read_layout
from .world import Layout, World

GAME = "cd82-fb555c5d"

__all__ = [
    "GAME",
    "Layout",
    "World",
    "actions",
    "animate",
    "observe",
    "read",
    "read_layout",
    "render",
    "render_end",
    "start",
    "step",
]
