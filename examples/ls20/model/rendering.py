"""The screen of a world."""

from extract import Screen, Sprite

from .art import (
    BLACK,
    CELL_SIZE,
    CHANGERS,
    ENERGY_X,
    GAUGE_HEIGHT,
    GAUGE_Y,
    GLYPH_SCALE,
    GLYPH_X,
    GLYPH_Y,
    GREY,
    LAMP_OFFSET,
    LIFE_PITCH,
    LIFE_WIDTH,
    LIVES_X,
    PLAYER,
    RED,
    REFILL,
    SCREEN_SIZE,
    YELLOW,
    corner,
    glyph_icon,
    icon_corner,
)
from .objects import FULL_ENERGY, LIVES, Cell, Layout, World


def render(layout: Layout, w: World) -> Screen:
    """The maze, then the fog, then the gauges, which shine through it."""
    screen = _draw_maze(layout, w)
    if layout.lamp is not None:
        screen = _draw_fog(screen, layout.lamp, w.player)
    return _draw_gauges(screen, w)


def _draw_maze(layout: Layout, w: World) -> Screen:
    screen = layout.scenery
    for door in layout.doors:
        if door not in w.doors:
            # An open door vanishes with its frame, which is a pixel wider than the cell.
            x, y = corner(door.cell)
            screen = screen.fill(x - 1, y - 1, CELL_SIZE + 2, CELL_SIZE + 2, GREY)
    for refill in w.refills:
        screen = _draw_icon(screen, REFILL, refill)
    for changer in layout.changers:
        screen = _draw_icon(screen, CHANGERS[changer.trait], changer.cell_at(w.clock))
    x, y = corner(w.player)
    return screen.stamp(PLAYER, x, y)


def _draw_icon(screen: Screen, icon: Sprite, cell: Cell) -> Screen:
    x, y = icon_corner(cell)
    return screen.stamp(icon, x, y)


def _draw_fog(screen: Screen, lamp: Sprite, player: Cell) -> Screen:
    x, y = corner(player)
    lit = screen.sprite().masked(lamp, x + LAMP_OFFSET, y + LAMP_OFFSET)
    return Screen.blank(SCREEN_SIZE, SCREEN_SIZE, BLACK).stamp(lit, 0, 0)


def _draw_gauges(screen: Screen, w: World) -> Screen:
    screen = screen.stamp(glyph_icon(w.glyph).scale(GLYPH_SCALE), GLYPH_X, GLYPH_Y)
    spent = FULL_ENERGY - w.energy
    screen = screen.fill(ENERGY_X, GAUGE_Y, spent, GAUGE_HEIGHT, GREY)
    screen = screen.fill(ENERGY_X + spent, GAUGE_Y, w.energy, GAUGE_HEIGHT, YELLOW)
    for life in range(LIVES):
        colour = RED if life < w.lives else GREY
        screen = screen.fill(LIVES_X + LIFE_PITCH * life, GAUGE_Y, LIFE_WIDTH, GAUGE_HEIGHT, colour)
    return screen
