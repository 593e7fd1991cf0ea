"""Running a program on the board."""

from ..objects.board import Board
from ..objects.box import Box
from ..objects.panel import Program
from ..objects.piece import Piece
from .codes import obey

# The beams come on once this many instructions have run.
BEAM_DELAY = 3


def touches(box: Box, obstacles: tuple[Box, ...]) -> bool:
    """Whether a box overlaps any of the obstacles."""
    return any(box.overlaps(obstacle) for obstacle in obstacles)


def execute(board: Board, piece: Piece, index: int, code: int) -> Piece:
    """The piece after the instruction in column `index`.

    A dead piece can still turn and change colour. Since it cannot move, it goes on touching
    what killed it, so death needs no flag. Only the end of a move counts: a long one jumps walls.
    """
    changed = obey(piece, code)
    if changed.box == piece.box:
        return changed
    dead = touches(piece.box, board.emitters if index < BEAM_DELAY else board.beams)
    return piece if dead or touches(changed.box, board.walls) else changed


def run(board: Board, piece: Piece, program: Program) -> Piece:
    """The piece after the last instruction."""
    for index, code in enumerate(program):
        piece = execute(board, piece, index, code)
    return piece


def can_rest(board: Board, piece: Piece) -> bool:
    """Whether a piece fits the socket or stands on a pad."""
    return piece == board.socket or any(pad.carries(piece) for pad in board.pads)


def submit(board: Board, piece: Piece, program: Program) -> Piece:
    """Where a program leaves the piece: in the socket, on a pad, or back where it was."""
    ended = run(board, piece, program)
    return ended if can_rest(board, ended) else piece
