"""The toolbox, which teaches the codes and has no effect on the board."""

from dataclasses import dataclass

from extract import Sprite

from .box import Box
from .panel import Panel, Program
from .piece import Piece

CANVAS_COLOUR = 3
SELECTED_FRAME = Sprite.parse("""
    999999999
    9.......9
    9.......9
    9.......9
    9.......9
    9.......9
    9.......9
    9.......9
    999999999
""")


@dataclass(frozen=True)
class Demo:
    """The left half of a screen: a program on a panel of its own, and the ghost that it moves.

    `ghost` is where it stands on the settled screen, and `first_ghost` where the program begins.
    """

    panel: Panel
    program: Program
    ghost: Piece
    first_ghost: Piece


@dataclass(frozen=True)
class Tool:
    """A box to click, and how its demonstration ends: `None` if no recording shows that."""

    box: Box
    demo: Demo | None
