"""The bar in the screen's last row, which shows the share of the moves that is left."""

from .objects import Layout

BAR_ROW = 63
BAR_WIDTH = 64
BAR_LEFT = 12
BAR_SPENT = 11


def bar_length(layout: Layout, moves_left: int) -> int:
    """Halves round to even, so with 128 moves a length stands for one count or for three."""
    # Whole numbers cost the kernel far less than floats, and suit its arithmetic tactics.
    pixels, rest = divmod(BAR_WIDTH * moves_left, layout.moves_allowed)
    if 2 * rest == layout.moves_allowed:
        return pixels + pixels % 2
    return pixels + 1 if 2 * rest > layout.moves_allowed else pixels


def possible_moves_left(layout: Layout, bar: int) -> list[int]:
    """Each count that a bar of this length can stand for while the game is on."""
    nearest = bar * layout.moves_allowed // BAR_WIDTH
    return [
        moves
        for moves in (nearest - 1, nearest, nearest + 1)
        if 1 <= moves <= layout.moves_allowed and bar_length(layout, moves) == bar
    ]
