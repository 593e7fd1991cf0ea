"""What things look like, and where they go on the screen."""

from extract import Sprite

from .objects import Cell, Glyph, Trait

SCREEN_SIZE = 64
CELL_SIZE = 5
MAZE_LEFT = 4

WHITE = 0
SILVER = 1
GREY = 3
BLACK = 5
RED = 8
YELLOW = 11

GLYPH_X, GLYPH_Y, GLYPH_SCALE = 3, 55, 2
GAUGE_Y, GAUGE_HEIGHT = 61, 2
ENERGY_X = 13
LIVES_X, LIFE_WIDTH, LIFE_PITCH = 56, 2, 3

# The light is a disc centred between pixels, a pixel and a half into the player's cell.
LAMP_RADIUS = 20
LAMP_OFFSET = 2 - LAMP_RADIUS

PLAYER = Sprite.parse("ccccc ccccc 99999 99999 99999")

# Refills, changers and the glyphs on doors are icons: they fill the middle 3 by 3 of a cell.
ICON_SIZE = 3
REFILL = Sprite.parse("bbb b.b bbb")
CHANGERS = {
    Trait.SHAPE: Sprite.parse("0.. .00 .0."),
    Trait.COLOUR: Sprite.parse("9ee 908 cc8"),
    Trait.TURNS: Sprite.parse(".0. 100 .1."),
}
GLYPH_COLOURS = (12, 9, 14, 8)
GLYPH_SHAPES = (
    Sprite.parse("00. .00 0.0"),
    Sprite.parse(".0. .0. 000"),
    Sprite.parse("0.0 0.0 000"),
    Sprite.parse(".00 0.0 .0."),
    Sprite.parse(".0. 00. .00"),
    Sprite.parse("000 ..0 0.0"),
)


def corner(cell: Cell) -> tuple[int, int]:
    """The top-left pixel of a cell."""
    return MAZE_LEFT + CELL_SIZE * cell.column, CELL_SIZE * cell.row


def icon_corner(cell: Cell) -> tuple[int, int]:
    """The top-left pixel of an icon on a cell."""
    x, y = corner(cell)
    return x + 1, y + 1


def glyph_icon(glyph: Glyph) -> Sprite:
    """A glyph at the size that doors show it."""
    return GLYPH_SHAPES[glyph.shape].rotate(glyph.turns).tint(GLYPH_COLOURS[glyph.colour])
