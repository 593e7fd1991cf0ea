"""Sokoban: push every box onto a goal.

The player walks up, down, left or right. Walking into a box pushes it one cell, unless a wall or
another box is behind it. Boxes cannot be pulled, so a careless push may spoil a level for good.
"""

from pathlib import Path

from .objects import Action, Layout, World
from .predicates import box_in_corner, boxes_kept, boxes_on_floor, player_on_free_floor, pushes
from .render import render
from .step import actions, start, step
from .xsb import read_levels

GAME = "sokoban"
LAYOUTS = read_levels(Path(__file__).parent.parent / "levels.xsb")

__all__ = [
    "GAME",
    "LAYOUTS",
    "Action",
    "Layout",
    "World",
    "actions",
    "box_in_corner",
    "boxes_kept",
    "boxes_on_floor",
    "player_on_free_floor",
    "pushes",
    "render",
    "start",
    "step",
]
