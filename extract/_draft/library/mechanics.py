"""General mechanics: places, moving and gauges. Nothing here is about one game."""

from collections.abc import Callable
from typing import NamedTuple

from ..._screens.pictures import Screen, Sprite
from ..._vocabulary.actions import Action, Click, Key

WHITE = 0
SILVER = 1
GREY = 2
SLATE = 3
CHARCOAL = 4
BLACK = 5
MAGENTA = 6
PINK = 7
RED = 8
BLUE = 9
SKY = 10
YELLOW = 11
ORANGE = 12
MAROON = 13
GREEN = 14
PURPLE = 15
OUTSIDE = -1  # The colour of what is not on the board.
CLEAR = -1  # The colour of what is not drawn.
ABSENT = -1  # The state of a gauge that a level does not have.
ARROWS = (Key.UP, Key.DOWN, Key.LEFT, Key.RIGHT)


class Place(NamedTuple):
    """A column and a row, or a distance in both."""

    x: int
    y: int


STILL = Place(0, 0)
NOWHERE = Place(-999, -999)
SIDES = (Place(0, -1), Place(0, 1), Place(-1, 0), Place(1, 0))
# The eight places around one, clockwise.
RING = (
    Place(-1, -1),
    Place(0, -1),
    Place(1, -1),
    Place(1, 0),
    Place(1, 1),
    Place(0, 1),
    Place(-1, 1),
    Place(-1, 0),
)


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int


class Grid(NamedTuple):
    """Where the board is on the screen. A cell has `cell` pixels a side."""

    cell: int
    left: int
    top: int
    columns: int
    rows: int


class Bar(NamedTuple):
    """A row of slots, each `pitch` from the last. The first few are full, and the rest empty."""

    first: Box
    pitch: Place
    slots: int
    full: int
    empty: int
    # The colours in which it fills again, once it is full.
    laps: tuple[int, ...] = ()


class Panel(NamedTuple):
    """A part of the screen that shows one of a few looks."""

    x: int
    y: int
    looks: tuple[Sprite, ...]


def plus(at: Place, by: Place, times: int = 1) -> Place:
    return Place(at.x + by.x * times, at.y + by.y * times)


def minus(to: Place, at: Place) -> Place:
    return Place(to.x - at.x, to.y - at.y)


def halfway(at: Place, to: Place) -> Place:
    return Place((at.x + to.x) // 2, (at.y + to.y) // 2)


def distance(at: Place, to: Place) -> int:
    return min(99, abs(at.x - to.x) + abs(at.y - to.y))


def reach(at: Place, to: Place) -> int:
    """The distance, where a diagonal step counts as one."""
    return min(99, max(abs(at.x - to.x), abs(at.y - to.y)))


def inside(at: Place, box: Box) -> bool:
    return box.x <= at.x < box.x + box.width and box.y <= at.y < box.y + box.height


def wrapped(at: Place, box: Box) -> Place:
    """What leaves the box on one side comes back on the other."""
    return Place(box.x + (at.x - box.x) % box.width, box.y + (at.y - box.y) % box.height)


def whole(board: Screen) -> Box:
    return Box(0, 0, board.width, board.height)


def arrow(action: Action) -> Place:
    for key, side in zip(ARROWS, SIDES, strict=True):
        if action == key:
            return side
    return STILL


def clicked_pixel(action: Action) -> Place:
    return Place(action.x, action.y) if isinstance(action, Click) else NOWHERE


def cell_of(grid: Grid, pixel: Place) -> Place:
    at = Place((pixel.x - grid.left) // grid.cell, (pixel.y - grid.top) // grid.cell)
    return at if inside(at, Box(0, 0, grid.columns, grid.rows)) else NOWHERE


def clicked_cell(grid: Grid, action: Action) -> Place:
    return cell_of(grid, clicked_pixel(action)) if isinstance(action, Click) else NOWHERE


def centre_of(grid: Grid, at: Place) -> Place:
    """The pixel in the middle of a cell."""
    return plus(Place(grid.left + grid.cell // 2, grid.top + grid.cell // 2), at, grid.cell)


def clicked_centre(grid: Grid, action: Action) -> Place:
    """The pixel in the middle of the clicked cell. Off the grid, the clicked pixel."""
    at = clicked_cell(grid, action)
    return clicked_pixel(action) if at == NOWHERE else centre_of(grid, at)


def colour_at(board: Screen, at: Place) -> int:
    if 0 <= at.x < board.width and 0 <= at.y < board.height:
        return board.at(at.x, at.y)
    return OUTSIDE


def entered(board: Screen, at: Place, to: Place) -> int:
    """The colour that a piece has moved onto. OUTSIDE if it has not moved."""
    return OUTSIDE if at == to else colour_at(board, to)


def is_blocked(at: Place, by: Place, to: Place) -> bool:
    return by != STILL and at == to


def count(board: Screen, colour: int) -> int:
    return sum(row.count(colour) for row in board.rows())


def is_beside(board: Screen, at: Place, colour: int) -> bool:
    return any(colour_at(board, plus(at, side)) == colour for side in SIDES)


def neighbours(board: Screen, at: Place, colour: int) -> int:
    return [colour_at(board, plus(at, offset)) for offset in RING].count(colour)


def shade(lamp: Panel, look: int) -> int:
    """The colour of its top left pixel."""
    return lamp.looks[look].at(0, 0) if 0 <= look < len(lamp.looks) else CLEAR


def is_copy(board: Screen, one: Box, other: Box) -> bool:
    if max(one.x, other.x) + one.width > board.width:
        return False
    if max(one.y, other.y) + one.height > board.height:
        return False
    part = board.crop(one.x, one.y, one.width, one.height)
    return part == board.crop(other.x, other.y, one.width, one.height)


def is_empty(sprite: Sprite) -> bool:
    return sprite == sprite.tint(0).without(0)


def is_on(point: Place, sprite: Sprite, at: Place) -> bool:
    if not inside(point, Box(at.x, at.y, sprite.width, sprite.height)):
        return False
    return sprite.at(point.x - at.x, point.y - at.y) != CLEAR


def number_at(numbers: Sprite, at: Place, otherwise: int) -> int:
    """From a picture whose colours stand for numbers."""
    return numbers.at(at.x, at.y) if is_on(at, numbers, STILL) else otherwise


def overlap(one: Sprite, at: Place, other: Sprite, other_at: Place) -> bool:
    return not is_empty(one.masked(other, other_at.x - at.x, other_at.y - at.y))


def stands_on(board: Screen, sprite: Sprite, at: Place, floors: tuple[int, ...]) -> bool:
    """Whether all of the sprite is on the board, and over these colours only."""
    if not (0 <= at.x <= board.width - sprite.width and 0 <= at.y <= board.height - sprite.height):
        return False
    under = board.crop(at.x, at.y, sprite.width, sprite.height).sprite().masked(sprite, 0, 0)
    for colour in floors:
        under = under.without(colour)
    return is_empty(under)


def unless_covered(board: Screen, at: Place, covers: tuple[int, ...]) -> Place:
    """Where a piece is seen: nowhere, while a cell in one of these colours hides it."""
    return NOWHERE if colour_at(board, at) in covers else at


def unless_under(at: Place, other: Place) -> Place:
    return NOWHERE if at == other else at


Fits = Callable[[Screen, Place], bool]


def can_step(board: Screen, at: Place, by: Place, fits: Fits) -> bool:
    return by != STILL and fits(board, plus(at, by))


def walk(board: Screen, at: Place, by: Place, fits: Fits) -> Place:
    """One step, unless the way is blocked."""
    return plus(at, by) if fits(board, plus(at, by)) else at


def walk_as(board: Screen, sprite: Sprite, at: Place, by: Place, floors: tuple[int, ...]) -> Place:
    """One step, if the sprite will stand on these colours only."""
    return plus(at, by) if stands_on(board, sprite, plus(at, by), floors) else at


def roam(board: Screen, sprite: Sprite, at: Place, by: Place) -> Place:
    """One step over anything, unless the middle of the sprite would leave the board."""
    middle = plus(plus(at, by), Place(sprite.width // 2, sprite.height // 2))
    return plus(at, by) if inside(middle, whole(board)) else at


def shove(board: Screen, at: Place, by: Place, fits: Fits, loads: tuple[int, ...]) -> Place:
    """One step. A cell in a colour of `loads` gives way only if the cell behind it is free."""
    behind = plus(at, by, 2)
    is_jammed = colour_at(board, behind) in loads or not fits(board, behind)
    if is_jammed and colour_at(board, plus(at, by)) in loads:
        return at
    return walk(board, at, by, fits)


def last_over(board: Screen, at: Place, by: Place, colour: int) -> Place:
    """Step after step, for as long as the next cell has this colour."""
    while by != STILL and colour != OUTSIDE and colour_at(board, plus(at, by)) == colour:
        at = plus(at, by)
    return at


def push(board: Screen, at: Place, by: Place, fits: Fits, load: Place, load_fits: Fits) -> Place:
    """One step. The piece at `load` gives way only if it can take the same step."""
    if plus(at, by) == load and not load_fits(board, plus(load, by)):
        return at
    return walk(board, at, by, fits)


def patrol(board: Screen, at: Place, way: Place, fits: Fits) -> Place:
    """One more step the same way, or where that is blocked, one back."""
    return plus(at, way) if fits(board, plus(at, way)) else walk(board, at, minus(STILL, way), fits)


def onward(route: tuple[Place, ...], at: Place, way: Place) -> Place:
    """The next place of a round trip. Where that passes twice, the last step tells which."""
    to = at
    for number, place in enumerate(route):
        if place == at and (to == at or minus(at, route[(number - 1) % len(route)]) == way):
            to = route[(number + 1) % len(route)]
    return to


def find(board: Screen, colour: int, but: Place) -> Place:
    """The first cell in a colour other than this one, or else this one."""
    for y, row in enumerate(board.rows()):
        for x, cell in enumerate(row):
            if cell == colour and Place(x, y) != but:
                return Place(x, y)
    return but


def exit_of(links: tuple[tuple[Place, Place], ...], at: Place) -> Place:
    """Where a portal leads. Any other cell leads to itself."""
    for entry, to in links:
        if entry == at:
            return to
    return at


def turned(look: int, turns: int, by: int) -> int:
    """The next of the `turns` looks in a row that show one picture."""
    return look - look % turns + (look + by) % turns


def mirrored(by: Place) -> Place:
    return Place(-by.x, by.y)


def slide(board: Screen, at: Place, by: Place, fits: Fits, most: int = 64) -> Place:
    """Step after step, until the way is blocked."""
    for _ in range(most):
        if by == STILL or not fits(board, plus(at, by)):
            break
        at = plus(at, by)
    return at


def glide(board: Screen, at: Place, by: Place, fits: Fits, ice: int) -> Place:
    """One step, and more for as long as it lands on this colour."""
    while by != STILL and fits(board, plus(at, by)):
        at = plus(at, by)
        if colour_at(board, at) != ice:
            break
    return at


def towards(at: Place, to: Place, first: str) -> Place:
    """One step towards a place. `first` is the axis that is closed first: x, y, or the longer."""
    gap = minus(to, at)
    is_across = gap.y == 0 or (gap.x != 0 and first == "x")
    if is_across or (first == "longer" and abs(gap.x) >= abs(gap.y)):
        return Place(max(-1, min(1, gap.x)), 0)
    return Place(0, max(-1, min(1, gap.y)))


def away(at: Place, to: Place, first: str) -> Place:
    """The opposite of `towards`."""
    return minus(STILL, towards(at, to, first))


def chase(board: Screen, at: Place, to: Place, first: str, fits: Fits) -> Place:
    """One step towards a place, along the other axis if the first is blocked. It stops short."""
    by = towards(at, to, first)
    for step in (by, towards(at, to, "y" if by.y == 0 else "x")):
        if plus(at, step) != to and fits(board, plus(at, step)):
            return plus(at, step)
    return at


def kept_on(board: Screen, sprite: Sprite, at: Place) -> Place:
    """The nearest place at which all of the sprite is on the board."""
    x, y = min(at.x, board.width - sprite.width), min(at.y, board.height - sprite.height)
    return at if at == NOWHERE else Place(max(0, x), max(0, y))


def share(size: int, part: int, total: int, rounding: str) -> int:
    """So much of `size` as `part` is of `total`: rounded down, up, or as by `round`."""
    below, rest = divmod(size * max(0, min(part, total)), total)
    if rounding == "nearest":
        return below + 1 if 2 * rest + below % 2 > total else below
    return below + 1 if rounding == "up" and rest > 0 else below


def draw(screen: Screen, grid: Grid, sprite: Sprite, at: Place) -> Screen:
    """Draw a sprite that is measured in cells."""
    x, y = plus(Place(grid.left, grid.top), at, grid.cell)
    return screen.stamp(sprite.scale(grid.cell), x, y)


def draw_slots(screen: Screen, bar: Bar, begin: int, end: int, colour: int) -> Screen:
    if colour == CLEAR or begin >= end:
        return screen
    x, y, width, height = bar.first
    if abs(bar.pitch.x) == width or abs(bar.pitch.y) == height:
        # Slots that touch make one rectangle.
        x, y = plus(Place(x, y), bar.pitch, begin if bar.pitch.x + bar.pitch.y > 0 else end - 1)
        more = end - begin - 1
        width, height = width + more * abs(bar.pitch.x), height + more * abs(bar.pitch.y)
        return screen.fill(x, y, width, height, colour)
    for slot in range(begin, end):
        screen = screen.fill(x + slot * bar.pitch.x, y + slot * bar.pitch.y, width, height, colour)
    return screen


def draw_bar(screen: Screen, bar: Bar, length: int) -> Screen:
    if length == ABSENT:
        return screen
    colours = (bar.empty, bar.full, *bar.laps)
    lap = max(0, min((length - 1) // bar.slots, len(bar.laps)))
    length = min(length - lap * bar.slots, bar.slots)
    screen = draw_slots(screen, bar, length, bar.slots, colours[lap])
    return draw_slots(screen, bar, 0, length, colours[lap + 1])


def draw_panel(screen: Screen, panel: Panel, look: int) -> Screen:
    if not 0 <= look < len(panel.looks):
        return screen
    return screen.stamp(panel.looks[look], panel.x, panel.y)


def draw_boxes(screen: Screen, boxes: tuple[Box, ...], colours: tuple[int, ...]) -> Screen:
    for box, colour in zip(boxes, colours, strict=True):
        screen = screen.fill(box.x, box.y, box.width, box.height, colour)
    return screen


def draw_mark(screen: Screen, looks: tuple[Sprite, ...], at: Place, age: int) -> Screen:
    """Draw the look for this age, centred on a pixel."""
    if age >= len(looks):
        return screen
    return screen.stamp(looks[age], at.x - looks[age].width // 2, at.y - looks[age].height // 2)
