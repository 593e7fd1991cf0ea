"""What is fixed in a level."""

from dataclasses import dataclass

from extract import Screen

from .board import Board, Scenery
from .box import Box
from .counter import Counter
from .panel import Panel, Program
from .piece import Piece
from .toolbox import Demo, Tool


@dataclass(frozen=True)
class Layout:
    """One level. `backdrop` is its first screen, with all that can change wiped off.

    `area` is where the board is drawn, and `scenery` what the first screen shows there.
    `first_demo` shows until a tool is clicked. Level 0 has neither it nor any tools.
    """

    counter: Counter
    panel: Panel
    circle: Box
    board: Board
    tools: tuple[Tool, ...]
    first_program: Program
    first_piece: Piece
    first_demo: Demo | None
    scenery: Scenery
    area: Box
    backdrop: Screen
    is_last: bool
