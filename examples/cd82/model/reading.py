"""From screens to things. This is not translated, so it may be any Python."""

from extract import Screen, Sprite, find_sprite, to_numpy

from .looking import length_of, look_of
from .mechanics import BLACK, SLATE, WHITE, Box, Panel
from .world import CANVAS, CHARCOAL_BAR, Layout, Swatch, View

PICTURE = Box(3, 3, CANVAS.width, CANVAS.height)
TABLE = Box(0, 18, 64, 46)  # Where the canvas and the tools are.
UNDER_SWATCHES = Box(18, 7, 46, 1)
SWATCH_FRAME = Sprite.parse("44444 4...4 4...4 4...4 44444")


def read_layout(level: int, screens: list[Screen]) -> Layout:
    """From the level's first screen."""
    screen = screens[0]
    pixels = to_numpy(screen)
    swatches = tuple(
        Swatch(Box(x, y, 5, 5), screen.at(x + 2, y + 2))
        for x, y in find_sprite(screen, SWATCH_FRAME)
    )
    x, y, width, height = UNDER_SWATCHES
    bare = Screen.blank(width, height, SLATE)
    looks = (bare.fill(box.x - x, 0, box.width, height, WHITE).sprite() for box, _ in swatches)
    white_panel = Panel(x, y, tuple(looks))
    first = View(charcoal_bar=length_of(pixels, CHARCOAL_BAR), swatch=look_of(pixels, white_panel))
    board, picture = screen.fill(*TABLE, BLACK), screen.crop(*PICTURE)
    return Layout(level, board, picture, swatches, white_panel, first)


def read(layout: Layout, screen: Screen, previous: View | None) -> View:
    pixels = to_numpy(screen)
    return View(
        charcoal_bar=length_of(pixels, CHARCOAL_BAR),
        swatch=look_of(pixels, layout.white_panel),
    )
