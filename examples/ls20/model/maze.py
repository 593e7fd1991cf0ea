"""Where a move leads. `step` and the rules share this geometry."""

from extract import Action, Key

from .objects import Cell, Door, Glyph, Layout

SIZE = 12
ARROWS = (Key.UP, Key.DOWN, Key.LEFT, Key.RIGHT)


def ahead(cell: Cell, action: Action) -> Cell:
    """The neighbour that an arrow points at; for any other action, the cell itself."""
    if action == Key.UP:
        return Cell(cell.column, cell.row - 1)
    if action == Key.DOWN:
        return Cell(cell.column, cell.row + 1)
    if action == Key.LEFT:
        return Cell(cell.column - 1, cell.row)
    if action == Key.RIGHT:
        return Cell(cell.column + 1, cell.row)
    return cell


def is_floor(layout: Layout, cell: Cell) -> bool:
    """Whether a cell is free of walls. A door stands on floor."""
    return 0 <= cell.row < SIZE and 0 <= cell.column < SIZE and layout.floor[cell.row][cell.column]


def is_barred(doors: tuple[Door, ...], glyph: Glyph, cell: Cell) -> bool:
    """Whether a door on the cell asks for some other glyph."""
    return any(door.cell == cell and door.glyph != glyph for door in doors)


def landing(layout: Layout, cell: Cell) -> Cell:
    """Where a spring on the cell throws the player; without one, the cell itself."""
    for spring in layout.springs:
        if spring.cell == cell:
            return _end_of_flight(layout, cell, spring.direction)
    return cell


def _end_of_flight(layout: Layout, cell: Cell, direction: Key) -> Cell:
    """The last cell before a wall or a door. Even an open door stops a flight."""
    for _ in range(SIZE):
        beyond = ahead(cell, direction)
        if not is_floor(layout, beyond) or any(door.cell == beyond for door in layout.doors):
            break
        cell = beyond
    return cell
