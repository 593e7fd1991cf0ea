"""What the player can see."""

from .art import CELL_SIZE, LAMP_RADIUS
from .objects import Cell, Door, Layout, View, World


def is_lit(dx: int, dy: int) -> bool:
    """Whether the lamp reaches a pixel this far from the player's top-left pixel."""
    # In half pixels, which keeps the lamp's centre whole.
    across, down = 2 * dx - 3, 2 * dy - 3
    return across * across + down * down <= 4 * LAMP_RADIUS * LAMP_RADIUS


def in_sight(layout: Layout, player: Cell, cell: Cell) -> bool:
    """Whether all of a cell is clear of fog."""
    if layout.lamp is None:
        return True
    return is_lit(_far_edge(cell.column - player.column), _far_edge(cell.row - player.row))


def _far_edge(cells: int) -> int:
    return CELL_SIZE * cells if cells < 0 else CELL_SIZE * cells + CELL_SIZE - 1


def doors_in_sight(layout: Layout, player: Cell, doors: tuple[Door, ...]) -> tuple[Door, ...]:
    """Those of the doors that the player sees."""
    return tuple(door for door in doors if in_sight(layout, player, door.cell))


def cells_in_sight(layout: Layout, player: Cell, cells: tuple[Cell, ...]) -> tuple[Cell, ...]:
    """Those of the cells that the player sees."""
    return tuple(cell for cell in cells if in_sight(layout, player, cell))


def sighting(layout: Layout, player: Cell, cell: Cell) -> Cell | None:
    """The cell of a changer, unless the fog or the player hides it."""
    return cell if cell != player and in_sight(layout, player, cell) else None


def observe(layout: Layout, w: World) -> View:
    """What a reader finds on the screen of a world."""
    return View(
        player=w.player,
        glyph=w.glyph,
        energy=w.energy,
        lives=w.lives,
        doors=doors_in_sight(layout, w.player, w.doors),
        refills=cells_in_sight(layout, w.player, w.refills),
        changers=tuple(sighting(layout, w.player, c.cell_at(w.clock)) for c in layout.changers),
    )
