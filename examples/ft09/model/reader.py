"""Finds the tiles, the clues, the palette and the bar in the pixels.

Tiles and clues are squares of three by three cells. The middle cell holds the square's colour, and
each of the others says something about the neighbouring square in its direction.
"""

from extract import Screen, Sprite, Unreadable, components, find_sprite

from .bar import BAR_LEFT, BAR_ROW, BAR_SPENT, BAR_WIDTH
from .objects import TILE_SIZE, Clue, Layout, Reading, Tile

WHITE, GREY, FLOOR, PINK = 0, 2, 4, 6
CELL = 2
SPACING = 8
SWATCH_SIZE = 4
FLOOR_RING = Sprite.parse("44444 4...4 4...4 4...4 44444").scale(CELL)

# No screen shows these: the bar gives only a share, and the first level has no swatches.
MOVES_ALLOWED = (32, 32, 96, 96, 128, 128)
FIRST_PALETTE = (9, 8)

Position = tuple[int, int]


def read_layout(level: int, screens: list[Screen]) -> Layout:
    """Nothing fixed is ever covered, so any one screen of the level will do."""
    screen = screens[0]
    squares = find_squares(screen)
    clues = {at: face for at, face in squares.items() if is_clue(face)}
    tiles = {at: face for at, face in squares.items() if at not in clues}
    numbers = {at: number for number, at in enumerate(tiles)}

    scenery = screen.fill(0, BAR_ROW, BAR_WIDTH, 1, FLOOR)
    for x, y in tiles:
        scenery = scenery.fill(x, y, TILE_SIZE, TILE_SIZE, FLOOR)
    return Layout(
        tiles=tuple(read_tile(face, at, numbers) for at, face in tiles.items()),
        clues=tuple(read_clue(face, at, numbers) for at, face in clues.items()),
        palette=read_palette(screen) or FIRST_PALETTE,
        moves_allowed=MOVES_ALLOWED[level],
        scenery=scenery,
    )


def read(layout: Layout, screen: Screen, previous: Reading | None) -> Reading | Unreadable:
    """The colour in the middle of each tile, and the length of the bar."""
    colours = tuple(screen.at(tile.x + CELL, tile.y + CELL) for tile in layout.tiles)
    for tile, colour in zip(layout.tiles, colours, strict=True):
        if colour not in layout.palette:
            return Unreadable(f"the tile at ({tile.x}, {tile.y}) has no colour of the palette")
    row = [screen.at(x, BAR_ROW) for x in range(BAR_WIDTH)]
    bar = row.count(BAR_LEFT)
    if row != [BAR_LEFT] * bar + [BAR_SPENT] * (BAR_WIDTH - bar):
        return Unreadable("the last row is not a bar")
    return Reading(colours, bar)


def find_squares(screen: Screen) -> dict[Position, Sprite]:
    """The squares that stand on the floor. The first level's worked examples stand on black."""
    inside_rings = [(x + CELL, y + CELL) for x, y in find_sprite(screen, FLOOR_RING)]
    faces = {(x, y): screen.crop(x, y, TILE_SIZE, TILE_SIZE).sprite() for x, y in inside_rings}
    return {at: face for at, face in faces.items() if not shows(face, FLOOR)}


def shows(face: Sprite, colour: int) -> bool:
    return any(colour in row for row in face.rows())


def is_clue(face: Sprite) -> bool:
    return shows(face, WHITE) or shows(face, GREY)


def read_tile(face: Sprite, at: Position, numbers: dict[Position, int]) -> Tile:
    turns = (numbers[at], *pointed_at(face, PINK, at, numbers))
    return Tile(*at, turns, marks=face.only(PINK) if shows(face, PINK) else None)


def read_clue(face: Sprite, at: Position, numbers: dict[Position, int]) -> Clue:
    return Clue(
        colour=face.at(CELL, CELL),
        matching=pointed_at(face, WHITE, at, numbers),
        differing=pointed_at(face, GREY, at, numbers),
    )


def pointed_at(
    face: Sprite, colour: int, at: Position, numbers: dict[Position, int]
) -> tuple[int, ...]:
    """The tiles next to a square, in the directions where its face has this colour."""
    x, y = at
    neighbours = [
        (x + dx * SPACING, y + dy * SPACING)
        for dy in (-1, 0, 1)
        for dx in (-1, 0, 1)
        if face.at((1 + dx) * CELL, (1 + dy) * CELL) == colour
    ]
    return tuple(numbers[neighbour] for neighbour in neighbours if neighbour in numbers)


def read_palette(screen: Screen) -> tuple[int, ...]:
    """The swatches in the corner, from the top down. Nothing else is a square of their size."""
    return tuple(
        area.colour
        for area in components(screen)
        if area.width == area.height == SWATCH_SIZE and len(area.pixels) == SWATCH_SIZE**2
    )
