"""A maze. The arrow keys move the blue player by one cell, unless a wall is in the way.

The green cell wins the level, and a red one loses it.
"""

from .playing import actions, render, start, step
from .reading import read, read_layout
from .world import Layout, World

GAME = "maze-v1"

__all__ = ["GAME", "Layout", "World", "actions", "read", "read_layout", "render", "start", "step"]
