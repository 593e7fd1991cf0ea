"""Facts about each level that no single screen shows. Levels count from 0.

A long run reveals them, but the model has to hold on short runs too.
"""

from .objects import Cell, Changer, Trait

MOVE_COSTS = (1, 2, 2, 1, 2, 1, 2)
LEVELS_WITH_HINTS = (0,)

# The game places one wall a pixel too high. It covers most of this cell, but does not block it.
FALSE_WALLS = {1: (Cell(10, 7),)}


def _patrol(trait: Trait, *corners: tuple[int, int]) -> Changer:
    """A changer that goes straight from corner to corner, and from the last to the first."""
    route = []
    column, row = corners[0]
    for to_column, to_row in (*corners[1:], corners[0]):
        while (column, row) != (to_column, to_row):
            route.append(Cell(column, row))
            column += (to_column > column) - (to_column < column)
            row += (to_row > row) - (to_row < row)
    return Changer(trait, tuple(route))


# The tracks are invisible.
PATROLS = {
    4: (_patrol(Trait.TURNS, (2, 7), (4, 7)),),
    5: (
        _patrol(Trait.SHAPE, (2, 2), (6, 2)),
        _patrol(Trait.COLOUR, (4, 6), (3, 6), (3, 4), (5, 4), (5, 6)),
        _patrol(Trait.TURNS, (6, 8), (2, 8)),
    ),
    6: (_patrol(Trait.TURNS, (10, 2), (10, 6), (10, 1)),),
}
