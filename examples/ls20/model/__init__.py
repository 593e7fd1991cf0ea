"""ls20: carry the right glyph through a maze to each door, before the energy runs out.

The arrow keys move the player by one cell. The player carries a glyph, shown at the bottom left,
and a door lets through only the glyph drawn on it. Stepping on a changer gives the glyph its next
shape, colour or quarter turn; some changers patrol, a cell for each step that the player takes.
Springs throw the player across the maze. Moves cost energy, which refills restore. Running out
costs one of three lives and puts the level back as it began. Opening every door clears the level.
The last level lies in fog, and shows only what is near the player.
"""

from .objects import Layout, World
from .planning import actions, plan
from .predicates import gauges_in_range
from .reading import read
from .rendering import render
from .sight import observe
from .stepping import start, step
from .surveying import read_layout

GAME = "ls20-9607627b"

__all__ = [
    "GAME",
    "Layout",
    "World",
    "actions",
    "gauges_in_range",
    "observe",
    "plan",
    "read",
    "read_layout",
    "render",
    "start",
    "step",
]
