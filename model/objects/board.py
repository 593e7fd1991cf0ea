"""The board, and what stands on it."""

from dataclasses import dataclass

from .box import Box
from .pads import Pad
from .piece import Piece


@dataclass(frozen=True)
class Board:
    """All that a program can run into. The board's edge stops nothing, so it is not here.

    The socket is given as the piece that fits it. Each beam includes its emitter.
    """

    socket: Piece
    walls: tuple[Box, ...]
    pads: tuple[Pad, ...]
    emitters: tuple[Box, ...]
    beams: tuple[Box, ...]


@dataclass(frozen=True)
class Scenery:
    """The fixed things that one screen shows on the board."""

    socket: Piece
    walls: tuple[Box, ...]
    emitters: tuple[Box, ...]
