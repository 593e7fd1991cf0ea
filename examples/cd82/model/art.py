"""The tools at each place round the canvas. Their colour 15 stands for the paint."""

from extract import Sprite

from .world import Tool

PAINT = 15

# Each of these is drawn for the place below the canvas, or below and to the right of it.
BUCKET = Sprite.parse("""
    2............2
    2ffffffffffff2
    2ffffffffffff2
    2ffffffffffff2
    2ffffffffffff2
    2ffffffffffff2
    2ffffffffffff2
    2ffffffffffff2
    22222222222222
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
    2ffff2
    2ffff2
    2ffff2
    220022
    .2222.
""")
HALF = Sprite.from_rows([[PAINT if y >= 5 else -1 for _ in range(10)] for y in range(10)])
TRIANGLE = Sprite.from_rows([[PAINT if x + y >= 9 else -1 for x in range(10)] for y in range(10)])
PATCH = Sprite.from_rows(
    [[PAINT if y >= 7 and 3 <= x < 7 else -1 for x in range(10)] for y in range(10)]
)
DIAGONALS = Sprite.from_rows([[0 if y in (x, 9 - x) else -1 for x in range(10)] for y in range(10)])

BUCKETS = {
    (0, 1): Tool(BUCKET, 25, 45, HALF, 1),
    (-1, 0): Tool(BUCKET.rotate(1), 17, 32, HALF.rotate(1), 1),
    (0, -1): Tool(BUCKET.rotate(2), 25, 24, HALF.rotate(2), 1),
    (1, 0): Tool(BUCKET.rotate(3), 38, 32, HALF.rotate(3), 1),
    (1, 1): Tool(TILTED_BUCKET, 33, 40, TRIANGLE, 1),
    (-1, 1): Tool(TILTED_BUCKET.rotate(1), 14, 40, TRIANGLE.rotate(1), 1),
    (-1, -1): Tool(TILTED_BUCKET.rotate(2), 14, 21, TRIANGLE.rotate(2), 1),
    (1, -1): Tool(TILTED_BUCKET.rotate(3), 33, 21, TRIANGLE.rotate(3), 1),
}
DROPPERS = {
    (0, 1): Tool(DROPPER, 29, 55, PATCH, 2),
    (-1, 0): Tool(DROPPER.rotate(1), 11, 36, PATCH.rotate(1), 2),
    (0, -1): Tool(DROPPER.rotate(2), 29, 18, PATCH.rotate(2), 2),
    (1, 0): Tool(DROPPER.rotate(3), 48, 36, PATCH.rotate(3), 2),
}
