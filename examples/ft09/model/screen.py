"""How a world looks."""

from extract import Screen

from .bar import BAR_LEFT, BAR_ROW, BAR_SPENT, BAR_WIDTH, bar_length
from .objects import TILE_SIZE, Layout, World


def render(layout: Layout, w: World) -> Screen:
    """The scenery, each tile under its marks, and the bar."""
    screen = layout.scenery
    for tile, colour in zip(layout.tiles, w.colours, strict=True):
        screen = screen.fill(tile.x, tile.y, TILE_SIZE, TILE_SIZE, colour)
        if tile.marks is not None:
            screen = screen.stamp(tile.marks, tile.x, tile.y)
    screen = screen.fill(0, BAR_ROW, BAR_WIDTH, 1, BAR_SPENT)
    return screen.fill(0, BAR_ROW, bar_length(layout, w.moves_left), 1, BAR_LEFT)
