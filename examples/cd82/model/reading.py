"""Finding a level's layout. Any one of its screens shows all of it but the dropper."""

from collections.abc import Sequence

from extract import Screen, Sprite, find_sprite

from .world import CANVAS_SIDE, SWATCH_SIDE, SWATCH_Y, Layout, Swatch

FIRST_WITH_DROPPER, LAST_LEVEL = 2, 5
PICTURE_X, PICTURE_Y = 3, 3
SHELF_X, SHELF_COLOUR = 18, 3
TABLE_Y, TABLE_COLOUR = 18, 5
SWATCH_FRAME = Sprite.parse("44444 4...4 4...4 4...4 44444")


def read_layout(level: int, screens: Sequence[Screen]) -> Layout:
    first = screens[0]
    frames = (x for x, y in find_sprite(first, SWATCH_FRAME) if y == SWATCH_Y)
    backdrop = first.fill(0, TABLE_Y, 64, 64, TABLE_COLOUR)
    return Layout(
        backdrop=backdrop.fill(SHELF_X, SWATCH_Y + SWATCH_SIDE, 64, 1, SHELF_COLOUR),
        picture=first.crop(PICTURE_X, PICTURE_Y, CANVAS_SIDE, CANVAS_SIDE),
        swatches=tuple(Swatch(x, first.at(x + 2, SWATCH_Y + 2)) for x in frames),
        has_dropper=level >= FIRST_WITH_DROPPER,
        is_last=level == LAST_LEVEL,
    )
