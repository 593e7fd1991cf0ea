"""From screens to things. This is not translated, so it may be any Python."""

from extract import Screen, Sprite, components, find_sprite, to_numpy

from .mechanics import BLUE, CHARCOAL, MAGENTA, ORANGE, SILVER, STILL, Grid, Place, draw
from .world import BAR, CUP, ELBOW, FLOOR, GREEN_BAR, GREEN_BAR_2, Layout, Thing

GRIDS = 3 * [Grid(4, 0, 0, 16, 16)] + 3 * [Grid(3, 2, 2, 20, 20)]  # By level.
# Of two like pieces the lower comes first, but in this level. No first screen shows it.
UPPER_TWIN_FIRST = 2


def read_layout(level: int, screens: list[Screen]) -> Layout:
    """From the level's first screen."""
    grid = GRIDS[level]
    # A cell's second row is clear of the green bar.
    pixels = to_numpy(screens[0])[grid.top + 1 :: grid.cell, grid.left + 1 :: grid.cell]
    cells = Screen.from_rows(pixels[: grid.rows, : grid.columns])
    is_upright = cells.at(grid.columns // 2, 0) != FLOOR
    pieces = pieces_in(cells, 1 if level == UPPER_TWIN_FIRST else -1)
    board = cells
    for piece in pieces:
        board = board.stamp(piece.sprite.tint(ORANGE), *piece.at)
    drops = [Place(*at) for at in find_sprite(board, Sprite.solid(1, 1, MAGENTA))]
    cups = [Thing(CUP, c.sprite(), Place(c.x, c.y)) for c in components(board, colours=[CUP])]
    return Layout(
        level=level,
        grid=grid,
        board=board,
        backdrop=draw(Screen.blank(64, 64, SILVER), grid, board.sprite(), STILL),
        down=Place(0, 1 if is_upright else -1),
        bar=GREEN_BAR if is_upright else GREEN_BAR_2,
        pieces=pieces,
        cups=tuple(cups),
        floors=floors_in(board, grid.rows - 1 if is_upright else 0),
        drops=tuple(sorted(drops, reverse=not is_upright)),
    )


def pieces_in(cells: Screen, sign: int) -> tuple[Thing, ...]:
    """Bars before elbows, and small before large. A tap by itself is the board's."""
    plain = cells.recolour(ELBOW, BAR).recolour(BLUE, BAR).recolour(CHARCOAL, BAR)
    pieces = []
    for area in components(plain, colours=[BAR]):
        if len(area.pixels) > 1:
            kind = BAR if 1 in (area.width, area.height) else ELBOW
            box = cells.crop(area.x, area.y, area.width, area.height).recolour(BLUE, kind)
            pieces.append(Thing(kind, box.sprite().without(ORANGE), Place(area.x, area.y)))

    def order(piece: Thing) -> tuple[int, ...]:
        x, y, width, height = piece.box
        return piece.kind == ELBOW, width * height, sign * y, sign * x

    return tuple(sorted(pieces, key=order))


def floors_in(board: Screen, row: int) -> tuple[Thing, ...]:
    """The walls, and the row between them."""
    wall = Sprite.solid(1, board.height, FLOOR)
    walls = [Thing(FLOOR, wall, Place(*at)) for at in find_sprite(board, wall)]
    between = [x for x in range(board.width) if all(x != one.at.x for one in walls)]
    return (Thing(FLOOR, Sprite.solid(len(between), 1, FLOOR), Place(between[0], row)), *walls)
