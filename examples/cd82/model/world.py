"""The things in the game. Places are in pixels."""

from dataclasses import dataclass
from typing import NamedTuple

from extract import Screen, Sprite

from .mechanics import BLACK, CHARCOAL, CLEAR, PURPLE, WHITE, Bar, Box, Panel, Place

CHARCOAL_BAR = Bar(Box(0, 63, 1, 1), pitch=Place(1, 0), slots=64, full=CHARCOAL, empty=BLACK)
CHARCOAL_BAR_MOVES = 100
CANVAS = Box(27, 34, 10, 10)

# Each is drawn for the canvas's right, or its bottom right. Purple stands for any paint.
BUCKET = Sprite.parse("""
    222222222
    .fffffff2
    .fffffff2
    .fffffff2
    .fffffff2
    .fffffff2
    .fffffff2
    .fffffff2
    .fffffff2
    .fffffff2
    .fffffff2
    .fffffff2
    .fffffff2
    222222222
""")
TILTED_BUCKET = Sprite.parse("""
    ..........2......
    ..........22.....
    .........ff22....
    ........ffff22...
    .......ffffff22..
    ......ffffffff22.
    .....ffffffffff22
    ....ffffffffff22.
    ...ffffffffff22..
    ..ffffffffff22...
    22fffffffff22....
    .22fffffff22.....
    ..22fffff22......
    ...22fff22.......
    ....22f22........
    .....222.........
    ......2..........
""")
DROPPER = Sprite.parse("""
    2222.
    fff22
    fff02
    fff02
    fff22
    2222.
""")

# Parts of the canvas.
SIDE = range(CANVAS.width)
HALF = Sprite.from_rows([[PURPLE if x >= 5 else CLEAR for x in SIDE] for _ in SIDE])
TRIANGLE = Sprite.from_rows([[PURPLE if x + y >= 9 else CLEAR for x in SIDE] for y in SIDE])
PATCH = Sprite.from_rows([[PURPLE if x >= 7 and 3 <= y < 7 else CLEAR for x in SIDE] for y in SIDE])
DIAGONALS = Sprite.from_rows([[WHITE if y in (x, 9 - x) else CLEAR for x in SIDE] for y in SIDE])


class Tool(NamedTuple):
    """The bucket or the dropper at one place."""

    sprite: Sprite
    at: Place
    reach: Sprite  # What it paints of the canvas.
    speed: int  # Pixels a screen, on its way there.


# By the side of the canvas on which they stand.
BUCKETS = {
    Place(1, 0): Tool(BUCKET, Place(38, 32), HALF, 1),
    Place(0, 1): Tool(BUCKET.rotate(1), Place(25, 45), HALF.rotate(1), 1),
    Place(-1, 0): Tool(BUCKET.rotate(2), Place(17, 32), HALF.rotate(2), 1),
    Place(0, -1): Tool(BUCKET.rotate(3), Place(25, 24), HALF.rotate(3), 1),
    Place(1, 1): Tool(TILTED_BUCKET, Place(33, 40), TRIANGLE, 1),
    Place(-1, 1): Tool(TILTED_BUCKET.rotate(1), Place(14, 40), TRIANGLE.rotate(1), 1),
    Place(-1, -1): Tool(TILTED_BUCKET.rotate(2), Place(14, 21), TRIANGLE.rotate(2), 1),
    Place(1, -1): Tool(TILTED_BUCKET.rotate(3), Place(33, 21), TRIANGLE.rotate(3), 1),
}
DROPPERS = {
    Place(1, 0): Tool(DROPPER, Place(48, 36), PATCH, 2),
    Place(0, 1): Tool(DROPPER.rotate(1), Place(29, 55), PATCH.rotate(1), 2),
    Place(-1, 0): Tool(DROPPER.rotate(2), Place(11, 36), PATCH.rotate(2), 2),
    Place(0, -1): Tool(DROPPER.rotate(3), Place(29, 18), PATCH.rotate(3), 2),
}
FIRST_WITH_DROPPER, LAST_LEVEL = 2, 5


class Swatch(NamedTuple):
    box: Box
    colour: int


@dataclass(frozen=True)
class View:
    """What is read from a screen. The rest is checked by its pixels."""

    charcoal_bar: int  # How many slots are full.
    swatch: int  # Which look of the white panel, and so which swatch is chosen.


@dataclass(frozen=True)
class World:
    """What changes."""

    charcoal_bar: int
    swatch: int
    moves_spent: int  # What the charcoal bar counts.
    side: Place  # Of the canvas, where the bucket is.
    canvas: Screen


@dataclass(frozen=True)
class Layout:
    """What is fixed in a level."""

    level: int
    board: Screen  # The first screen, without what moves.
    picture: Screen  # What is to be painted.
    swatches: tuple[Swatch, ...]
    white_panel: Panel  # A look for each swatch, which underlines it.
    first: View  # What the first screen shows.
