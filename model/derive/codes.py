"""What each code means."""

from ..objects.piece import Piece

SHRINK = 9


def obey(piece: Piece, code: int) -> Piece:
    """The piece after one instruction, if nothing is in its way. Most codes do nothing."""
    match code:
        case 1 | 34:
            return piece.moved(-1, 0)
        case 2:
            return piece.moved(1, 0)
        case 3:
            return piece.moved(0, 1)
        case 33:
            return piece.moved(0, -1)
        case 10 | 11:
            return piece.moved(2, 0)
        case 12 | 13:
            return piece.moved(-2, 0)
        case 5:
            return piece.turned(1)
        case 7:
            return piece.turned(2)
        case 6 | 16:
            return piece.turned(3)
        case 8:
            return piece.resized(1)
        case 9:
            return piece.resized(-1)
        case 14:
            return piece.painted(9)
        case 15:
            return piece.painted(8)
        case 63:
            return piece.painted(15)
        case _:
            return piece
