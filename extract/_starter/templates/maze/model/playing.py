"""How the game plays, and how it looks. Lean gets a translation of this."""

from extract import LOST, WON, Action, Key, Move, Outcome, Screen

from .world import CELL, FLOOR, GOAL, PLAYER, TRAP, WALL, Cell, Layout, World


def ahead(cell: Cell, action: Action) -> Cell:
    """The cell that an arrow key points at. Other actions point nowhere else."""
    if action == Key.UP:
        return Cell(cell.x, cell.y - 1)
    if action == Key.DOWN:
        return Cell(cell.x, cell.y + 1)
    if action == Key.LEFT:
        return Cell(cell.x - 1, cell.y)
    if action == Key.RIGHT:
        return Cell(cell.x + 1, cell.y)
    return cell


def start(layout: Layout) -> World:
    return World(layout.entrance)


def step(layout: Layout, w: World, action: Move) -> World | Outcome:
    target = ahead(w.player, action)
    if target in layout.walls:
        return w
    if target in layout.traps:
        return LOST
    return WON if target == layout.goal else World(target)


def paint(screen: Screen, cells: tuple[Cell, ...], colour: int) -> Screen:
    for cell in cells:
        screen = screen.fill(cell.x * CELL, cell.y * CELL, CELL, CELL, colour)
    return screen


def render(layout: Layout, w: World) -> Screen:
    screen = paint(Screen.blank(64, 64, FLOOR), layout.walls, WALL)
    screen = paint(screen, layout.traps, TRAP)
    screen = paint(screen, (layout.goal,), GOAL)
    return paint(screen, (w.player,), PLAYER)


def actions(layout: Layout, w: World) -> list[Move]:
    """The moves worth trying, for `extract solve`, `fuzz` and `record --explore`."""
    return [Key.UP, Key.DOWN, Key.LEFT, Key.RIGHT]
