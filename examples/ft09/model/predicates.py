"""The conditions that claims.txt speaks of."""

from .objects import Layout, World


def colours_in_palette(layout: Layout, w: World) -> bool:
    return all(colour in layout.palette for colour in w.colours)


def a_move_is_left(layout: Layout, w: World) -> bool:
    return 1 <= w.moves_left <= layout.moves_allowed
