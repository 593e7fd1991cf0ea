"""General ways to pick cells of a board, and to change them. Nothing here is about one game."""

from collections.abc import Sequence

from ..._screens.pictures import Screen, Sprite
from .mechanics import (
    ABSENT,
    BLACK,
    GREY,
    NOWHERE,
    OUTSIDE,
    SIDES,
    STILL,
    WHITE,
    Box,
    Place,
    colour_at,
    count,
    distance,
    entered,
    inside,
    last_over,
    minus,
    plus,
    whole,
    wrapped,
)


def reflected(board: Screen, at: Place, axes: str) -> Place:
    """The mirror image of a place, along x, y or xy."""
    if at == NOWHERE:
        return at
    x = at.x if axes == "y" else board.width - 1 - at.x
    return Place(x, at.y if axes == "x" else board.height - 1 - at.y)


def back(path: tuple[Place, ...], steps: int) -> Place:
    """The place so many steps before the last."""
    return path[-1 - steps] if len(path) > steps else NOWHERE


def left_since(track: tuple[Place, ...], moves: int) -> Place:
    """As `back`, unless that place comes again later."""
    return NOWHERE if back(track, moves) in track[-moves:] else back(track, moves)


def cells_in(board: Screen, colour: int) -> list[Place]:
    rows = enumerate(board.rows())
    return [Place(x, y) for y, row in rows for x, cell in enumerate(row) if cell == colour]


def all_are(board: Screen, cells: Sequence[Place], colour: int) -> bool:
    return all(colour_at(board, at) == colour for at in cells)


def area_at(board: Screen, at: Place) -> list[Place]:
    """The cells of its colour that are joined to this one."""
    colour = colour_at(board, at)
    if colour == OUTSIDE:
        return []
    # Whole pictures are much quicker in a proof than sets of places.
    blank = Screen.blank(board.width, board.height, BLACK)
    area = blank.stamp(board.sprite().only(colour).tint(GREY), 0, 0).fill(at.x, at.y, 1, 1, WHITE)
    while (grown := spread(area, area, WHITE, GREY)) != area:
        area = grown
    return cells_in(area, WHITE)


def between(at: Place, to: Place) -> list[Place]:
    """The cells of a straight line, with both of its ends."""
    gap = minus(to, at)
    if NOWHERE in (at, to) or (0 not in gap and abs(gap.x) != abs(gap.y)):
        return []
    by = Place(max(-1, min(1, gap.x)), max(-1, min(1, gap.y)))
    return [plus(at, by, times) for times in range(max(abs(gap.x), abs(gap.y)) + 1)]


def passes(board: Screen, at: Place, to: Place, colour: int) -> bool:
    return any(colour_at(board, cell) == colour for cell in between(at, to)[1:])


def enters_last(board: Screen, at: Place, to: Place, colour: int) -> bool:
    return entered(board, at, to) == colour and count(board, colour) == 1


def ray(board: Screen, at: Place, by: Place, stop: int) -> list[Place]:
    """The cells beyond this one, up to the edge or to one in the colour `stop`."""
    cells: list[Place] = []
    while by != STILL and colour_at(board, plus(at, by)) not in (OUTSIDE, stop):
        at = plus(at, by)
        cells.append(at)
    return cells


def around(at: Place, pattern: tuple[Place, ...]) -> list[Place]:
    return [plus(at, offset) for offset in pattern]


def around_edges(board: Screen, at: Place, pattern: tuple[Place, ...]) -> list[Place]:
    """As `around`, on a board whose opposite edges are joined."""
    if at == NOWHERE:
        return []
    return [wrapped(plus(at, offset), whole(board)) for offset in pattern]


def row_of(board: Screen, at: Place) -> list[Place]:
    return [Place(x, at.y) for x in range(board.width)]


def column_of(board: Screen, at: Place) -> list[Place]:
    return [Place(at.x, y) for y in range(board.height)]


def first_beside(board: Screen, at: Place, colour: int) -> list[Place]:
    return [cell for cell in around(at, SIDES) if colour_at(board, cell) == colour][:1]


def repaint(board: Screen, was: Screen, cells: Sequence[Place], changes: dict[int, int]) -> Screen:
    """Give each of these cells the colour that follows the one that it had in `was`."""
    for at in cells:
        old = colour_at(was, at)
        if old in changes:
            board = board.fill(at.x, at.y, 1, 1, changes[old])
    return board


def paint(board: Screen, cells: Sequence[Place], colour: int) -> Screen:
    for at in cells:
        if colour != OUTSIDE and inside(at, whole(board)):
            board = board.fill(at.x, at.y, 1, 1, colour)
    return board


def uncover(board: Screen, was: Screen, cells: Sequence[Place], lid: int, under: Screen) -> Screen:
    """Each of these cells that had the colour `lid` takes the one that it has in `under`."""
    for at in cells:
        if colour_at(was, at) == lid:
            board = paint(board, [at], colour_at(under, at))
    return board


def carry(
    board: Screen, was: Screen, at: Place, to: Place, loads: tuple[int, ...], ground: Screen
) -> Screen:
    """A cell in one of the colours `loads` goes elsewhere, and leaves the ground bare."""
    if colour_at(was, at) not in loads or colour_at(was, to) == OUTSIDE:
        return board
    return paint(paint(board, [at], colour_at(ground, at)), [to], colour_at(was, at))


def without(board: Screen, colours: tuple[int, ...], floor: int) -> Screen:
    for colour in colours:
        board = repaint_all(board, board, colour, floor)
    return board


def lit(picture: Screen, at: Place, sight: int, is_round: bool, dark: int) -> Screen:
    """What is in sight of a place: a square, or a diamond. The rest is dark."""
    light = Screen.blank(picture.width, picture.height, BLACK)
    for down in range(-sight, sight + 1):
        half = sight - abs(down) if is_round else sight
        light = light.fill(at.x - half, at.y + down, 2 * half + 1, 1, WHITE)
    return picture.stamp(light.sprite().only(BLACK).tint(dark), 0, 0)


def phased(board: Screen, phases: tuple[Sprite, ...], time: int, hold: int) -> Screen:
    """Every `hold` moves, the next of these pictures is laid on the board."""
    return board if time % hold else board.stamp(phases[time // hold % len(phases)], 0, 0)


def cycle(board: Screen, was: Screen, cells: Sequence[Place], by: int) -> Screen:
    """Each colour moves on by so many of these cells, and from the last to the first."""
    if any(colour_at(was, at) == OUTSIDE for at in cells):
        return board
    for number, at in enumerate(cells):
        board = paint(board, [cells[(number + by) % len(cells)]], colour_at(was, at))
    return board


def turn_tile(board: Screen, was: Screen, tiles: Sequence[Box], at: Place, turns: int) -> Screen:
    """The square at a place turns clockwise."""
    for x, y, width, height in tiles:
        is_whole = x + width <= was.width and y + height <= was.height
        if is_whole and inside(at, Box(x, y, width, height)):
            return board.stamp(was.crop(x, y, width, height).rotate(turns).sprite(), x, y)
    return board


def repaint_all(board: Screen, was: Screen, old: int, new: int) -> Screen:
    return board.stamp(was.sprite().only(old).tint(new), 0, 0)


def restore(board: Screen, first: Screen, colour: int) -> Screen:
    """Put back every cell that had this colour at first."""
    return board.stamp(first.sprite().only(colour), 0, 0)


def spread(board: Screen, was: Screen, colour: int, over: int) -> Screen:
    """A colour takes the cells beside it that had the colour `over`."""
    free, source = was.sprite().only(over).tint(colour), was.sprite().only(colour)
    for side in SIDES:
        board = board.stamp(free.masked(source, side.x, side.y), 0, 0)
    return board


def flow(board: Screen, was: Screen, colour: int, over: int, by: Place, most: int) -> Screen:
    """Each cell of a colour moves by up to `most` steps over another, the foremost first."""
    cells = cells_in(was, colour) if by != STILL else []
    for at in cells[::-1] if by.x + by.y > 0 else cells:
        free = distance(at, last_over(board, at, by, over))
        board = paint(paint(board, [at], over), [plus(at, by, min(most, free))], colour)
    return board


def drift(board: Screen, was: Screen, colour: int, over: int, by: Place) -> Screen:
    """Each cell of a colour moves by one step, if the cell there had the colour `over`."""
    moving = was.sprite().only(colour).masked(was.sprite().only(over), -by.x, -by.y)
    return board.stamp(moving.tint(over), 0, 0).stamp(moving, by.x, by.y)


def box_at(boxes: tuple[Box, ...], at: Place, width: int, height: int) -> int:
    """The number of the first box at a place, or ABSENT. A box reaches at least so far in all."""
    if at == NOWHERE:
        return ABSENT
    for number, box in enumerate(boxes):
        is_level = abs(2 * (at.y - box.y) + 1 - box.height) < max(height, box.height)
        if is_level and abs(2 * (at.x - box.x) + 1 - box.width) < max(width, box.width):
            return number
    return ABSENT


def switched(colours: tuple[int, ...], which: int, changes: dict[int, int]) -> tuple[int, ...]:
    return tuple(changes.get(old, old) if n == which else old for n, old in enumerate(colours))
