"""How the game moves."""

from extract import LOST, WON, Click, Move, Outcome

from .bar import bar_length
from .board import after_click, is_solved, tile_under
from .objects import Layout, Reading, World


def start(layout: Layout) -> World:
    """Every tile has the palette's first colour."""
    return World(tuple(layout.palette[0] for _ in layout.tiles), layout.moves_allowed)


def step(layout: Layout, w: World, action: Move) -> World | Outcome:
    """Turn the tiles, then pay for the move. A winning move need not be paid for."""
    colours = w.colours
    if isinstance(action, Click):
        tile = tile_under(layout, action)
        if tile is None:
            return w
        colours = after_click(layout, colours, tile)
    if is_solved(layout, colours):
        return WON
    if w.moves_left <= 1:
        return LOST
    return World(colours, w.moves_left - 1)


def observe(layout: Layout, w: World) -> Reading:
    """The colours are in plain sight, but the moves left show only as the bar."""
    return Reading(w.colours, bar_length(layout, w.moves_left))
