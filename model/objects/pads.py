"""Pads: the flowery cells on which a piece may rest between two programs."""

from dataclasses import dataclass

from extract import Sprite

from .piece import Piece

PAD_SHAPE = Sprite.parse("b.b. .b.b b.b. .b.b")


@dataclass(frozen=True)
class Pad:
    """One cell of the board, with its top-left corner at (x, y)."""

    x: int
    y: int

    def carries(self, piece: Piece) -> bool:
        """Only a piece of the pad's own size can rest on it."""
        return piece.x == self.x and piece.y == self.y and piece.scale == 1


def uncovered(pads: tuple[Pad, ...], piece: Piece) -> tuple[Pad, ...]:
    """The pads that show: all but the one that carries the piece."""
    return tuple(pad for pad in pads if not pad.carries(piece))
