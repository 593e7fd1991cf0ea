"""What changes in a level, and how much of that a screen shows."""

from dataclasses import dataclass

from .board import Scenery
from .pads import Pad
from .panel import Program
from .piece import Piece


@dataclass(frozen=True)
class World:
    """The state of an attempt. `tool` is the index of the tool last clicked, if there is one."""

    clicks: int
    program: Program
    piece: Piece
    tool: int | None


@dataclass(frozen=True)
class View:
    """The reading of one screen. A slow bar hides whether the number of clicks is odd."""

    bar: int
    program: Program
    piece: Piece
    tool: int | None
    pads: tuple[Pad, ...]
    scenery: Scenery
