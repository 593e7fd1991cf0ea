"""Drawing a position, five pixels to a cell."""

from extract import Screen, Sprite

from .objects import Cell, Layout, World

TILE = 5
WALL_COLOUR = 3
FLOOR = Sprite.parse("00000 00000 00000 00000 00000")
GOAL = Sprite.parse("eeeee e...e e...e e...e eeeee")
BOX = Sprite.parse("..... .ccc. .ccc. .ccc. .....")
PLAYER = Sprite.parse("..... ..9.. .999. ..9.. .....")


def render(layout: Layout, w: World) -> Screen:
    """Goals are green frames, boxes are orange, and the player is a blue cross."""
    screen = Screen.blank(TILE * layout.width, TILE * layout.height, WALL_COLOUR)
    screen = draw(screen, layout, FLOOR, sorted(layout.floor))
    screen = draw(screen, layout, GOAL, sorted(layout.goals))
    screen = draw(screen, layout, BOX, sorted(w.boxes))
    return draw(screen, layout, PLAYER, [w.player])


def draw(screen: Screen, layout: Layout, sprite: Sprite, cells: list[Cell]) -> Screen:
    """Stamp a sprite on each of the cells."""
    for cell in cells:
        row, column = divmod(cell, layout.width)
        screen = screen.stamp(sprite, TILE * column, TILE * row)
    return screen
