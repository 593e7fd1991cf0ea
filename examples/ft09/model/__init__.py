"""ft09: colour a board of tiles so that every clue is met.

A click on a tile turns it to the next colour of the level's palette. A tile with pink marks also
turns the neighbours that they point at. A clue shows a colour, and says which of the eight tiles
around it must have that colour (white) and which must not (grey). The level is won as soon as
every clue is met.

Each level allows 32, 96 or 128 moves, and the last one loses unless it wins. A click that misses
the tiles is free, but a key press or a click off the screen wastes a move. The bar that shows the
moves left has only 64 pixels, so in most levels their exact number is hidden.
"""

from .objects import Layout, World
from .planner import actions, plan
from .play import observe, start, step
from .predicates import a_move_is_left, colours_in_palette
from .reader import read, read_layout
from .screen import render

GAME = "ft09-0d8bbf25"

__all__ = [
    "GAME",
    "Layout",
    "World",
    "a_move_is_left",
    "actions",
    "colours_in_palette",
    "observe",
    "plan",
    "read",
    "read_layout",
    "render",
    "start",
    "step",
]
