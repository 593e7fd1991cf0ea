"""From screens to objects. This is not translated to Lean, so it may be any Python."""

from extract import Screen, Unreadable

from .world import CELL, GOAL, PLAYER, TRAP, WALL, Cell, Layout, World


def cells_in(screen: Screen, colour: int) -> tuple[Cell, ...]:
    return tuple(
        Cell(x, y)
        for y in range(screen.height // CELL)
        for x in range(screen.width // CELL)
        if screen.at(x * CELL, y * CELL) == colour
    )


def read_layout(level: int, screens: list[Screen]) -> Layout:
    first = screens[0]
    return Layout(
        walls=cells_in(first, WALL),
        traps=cells_in(first, TRAP),
        goal=cells_in(first, GOAL)[0],
        entrance=cells_in(first, PLAYER)[0],
    )


def read(layout: Layout, screen: Screen, previous: World | None) -> World | Unreadable:
    players = cells_in(screen, PLAYER)
    return World(players[0]) if len(players) == 1 else Unreadable("the player is hidden")
