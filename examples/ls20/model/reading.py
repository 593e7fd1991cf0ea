"""Finding the objects on one screen."""

from itertools import product

from extract import Screen, Sprite, Unreadable, find_sprite

from . import art
from .maze import SIZE
from .objects import COLOUR_COUNT, FULL_ENERGY, LIVES, SHAPE_COUNT, Cell, Door, Glyph, Layout, View
from .sight import cells_in_sight, doors_in_sight

CELLS = tuple(Cell(column, row) for row in range(SIZE) for column in range(SIZE))

_CELL_BY_CORNER = {art.corner(cell): cell for cell in CELLS}
_CELL_BY_ICON_CORNER = {art.icon_corner(cell): cell for cell in CELLS}
_GLYPHS = [Glyph(*traits) for traits in product(range(SHAPE_COUNT), range(COLOUR_COUNT), range(4))]
_GLYPH_BY_DOOR = {
    Screen.blank(art.CELL_SIZE, art.CELL_SIZE, art.BLACK).stamp(art.glyph_icon(glyph), 1, 1): glyph
    for glyph in _GLYPHS
}
_GLYPH_BY_ICON = {art.glyph_icon(glyph).scale(art.GLYPH_SCALE): glyph for glyph in _GLYPHS}


def read(layout: Layout, screen: Screen, previous: View | None) -> View | Unreadable:
    """What a screen shows. Objects that the fog cuts through count as unseen."""
    player, glyph = find_player(screen), carried_glyph(screen)
    if player is None:
        return Unreadable("there is not exactly one player in the maze")
    if glyph is None:
        return Unreadable("the panel at the bottom left shows no glyph")
    changers = [
        cells_in_sight(layout, player, find_icons(screen, art.CHANGERS[changer.trait]))
        for changer in layout.changers
    ]
    if any(len(cells) > 1 for cells in changers):
        return Unreadable("two changers are of the same kind")
    return View(
        player=player,
        glyph=glyph,
        energy=energy_left(screen),
        lives=_lives_left(screen),
        doors=doors_in_sight(layout, player, find_doors(screen)),
        refills=cells_in_sight(layout, player, find_icons(screen, art.REFILL)),
        changers=tuple(cells[0] if cells else None for cells in changers),
    )


def find_player(screen: Screen) -> Cell | None:
    """The player's cell, if there is just one player and it is on a cell."""
    corners = find_sprite(screen, art.PLAYER)
    return _CELL_BY_CORNER.get(corners[0]) if len(corners) == 1 else None


def find_icons(screen: Screen, icon: Sprite) -> tuple[Cell, ...]:
    """The cells that show all of an icon."""
    cells = (_CELL_BY_ICON_CORNER.get(corner) for corner in find_sprite(screen, icon))
    return tuple(cell for cell in cells if cell is not None)


def find_doors(screen: Screen) -> tuple[Door, ...]:
    """The black cells with a glyph on them."""
    doors = []
    for (x, y), cell in _CELL_BY_CORNER.items():
        if screen.at(x, y) == art.BLACK:
            glyph = _GLYPH_BY_DOOR.get(screen.crop(x, y, art.CELL_SIZE, art.CELL_SIZE))
            if glyph is not None:
                doors.append(Door(cell, glyph))
    return tuple(doors)


def carried_glyph(screen: Screen) -> Glyph | None:
    """The glyph in the panel."""
    size = art.ICON_SIZE * art.GLYPH_SCALE
    panel = screen.crop(art.GLYPH_X, art.GLYPH_Y, size, size)
    return _GLYPH_BY_ICON.get(panel.sprite().without(art.BLACK))


def energy_left(screen: Screen) -> int:
    """The length of the yellow bar."""
    return screen.crop(art.ENERGY_X, art.GAUGE_Y, FULL_ENERGY, 1).rows()[0].count(art.YELLOW)


def _lives_left(screen: Screen) -> int:
    marks = (screen.at(art.LIVES_X + art.LIFE_PITCH * life, art.GAUGE_Y) for life in range(LIVES))
    return sum(colour == art.RED for colour in marks)
