"""sp80: lay out bars so that the water fills every cup, and none reaches a floor.

A click selects a piece, which is then the player, and the arrow keys move it. INTERACT turns on the
taps. Water falls a cell a screen, runs both ways along a bar and off its ends, and is turned aside
by the inside of an elbow. Then it vanishes, so only the layers show any of this.

The green bar shows the moves spent, of the level's 30 to 120, and the last loses. So does a fifth
press of INTERACT. Three of the six levels are upside down.
"""

from .drawing import animate, render, render_end
from .playing import actions, start, step
from .reading import read_layout
from .world import Layout, World

GAME = "sp80-589a99af"

__all__ = [
    "GAME",
    "Layout",
    "World",
    "actions",
    "animate",
    "read_layout",
    "render",
    "render_end",
    "start",
    "step",
]
