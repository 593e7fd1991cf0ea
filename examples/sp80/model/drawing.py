"""How a world looks, and how a pouring does."""

from extract import Key, Move, Screen

from .art import (
    BAR,
    CUP,
    DRY_FLASH,
    ELBOW,
    FLOOR,
    FULL_CUP,
    GAUGE_LEFT,
    GAUGE_SPENT,
    SELECTED,
    TAP,
    WATER,
    WET_FLOOR,
)
from .playing import arranged
from .water import Moment, pour, succeeds
from .world import POURINGS_ALLOWED, Box, Layout, Thing, World

FLASHES = 6


def render(layout: Layout, w: World) -> Screen:
    screen = draw_piece(draw_dry(layout, w), layout, w.pieces[w.selected], SELECTED)
    return draw_gauge(screen, layout, w)


def animate(layout: Layout, w: World, action: Move) -> list[Screen]:
    """The water, and then what went wrong. A won level stays for one screen more."""
    w = arranged(layout, w, action)
    if action != Key.INTERACT or w.actions_left <= 0 or w.pourings >= POURINGS_ALLOWED:
        return []
    moments = pour(layout, w.pieces)
    screens = draw_pouring(layout, w, moments)
    if succeeds(layout, moments):
        return screens if layout.is_last else [*screens, screens[-1]]
    return screens + draw_flashes(screens[-1], layout, w, moments)


def render_end(layout: Layout, w: World, action: Move) -> Screen:
    """A pouring that takes the last action gets no further than opening the taps."""
    w = arranged(layout, w, action)
    if action != Key.INTERACT or w.pourings >= POURINGS_ALLOWED:
        return render(layout, w)
    return draw_pouring(layout, w, pour(layout, w.pieces))[0 if w.actions_left <= 0 else -1]


def draw_pouring(layout: Layout, w: World, moments: list[Moment]) -> list[Screen]:
    screen, screens, reached = draw_dry(layout, w), [], []
    for moment in moments:
        for cell in moment.wet:
            screen = draw_box(screen, layout, Box(cell.x, cell.y, 1, 1), WATER)
        for cup in moment.cups:
            screen = draw_thing(screen, layout, layout.cups[cup], FULL_CUP)
        if moment.floors:
            reached += moment.floors
            screen = draw_floors(screen, layout, reached)
        screens.append(draw_gauge(screen, layout, w))
    return screens


def draw_flashes(screen: Screen, layout: Layout, w: World, moments: list[Moment]) -> list[Screen]:
    """The floors that were reached and the cups that stayed dry flash in turn."""
    reached = [floor for moment in moments for floor in moment.floors]
    filled = [cup for moment in moments for cup in moment.cups]
    screens = []
    for flash in range(FLASHES):
        screen = draw_floors(screen, layout, reached if flash % 2 else [])
        for number, cup in enumerate(layout.cups):
            if number not in filled and flash < FLASHES - 1:
                screen = draw_thing(screen, layout, cup, CUP if flash % 2 else DRY_FLASH)
        screens.append(draw_gauge(screen, layout, w))
    return screens


def draw_dry(layout: Layout, w: World) -> Screen:
    """With no piece selected."""
    screen = layout.backdrop
    for piece in w.pieces:
        screen = draw_piece(screen, layout, piece, BAR if piece.gap is None else ELBOW)
    return screen


def draw_floors(screen: Screen, layout: Layout, reached: list[int]) -> Screen:
    for number, floor in enumerate(layout.floors):
        screen = draw_box(screen, layout, floor, WET_FLOOR if number in reached else FLOOR)
    return screen


def draw_piece(screen: Screen, layout: Layout, piece: Thing, colour: int) -> Screen:
    screen, tap = draw_thing(screen, layout, piece, colour), piece.tap
    if tap is None:
        return screen
    return draw_box(screen, layout, Box(piece.box.x + tap.x, piece.box.y + tap.y, 1, 1), TAP)


def draw_thing(screen: Screen, layout: Layout, thing: Thing, colour: int) -> Screen:
    box, gap = thing.box, thing.gap
    if gap is None:
        return draw_box(screen, layout, box, colour)
    for y in range(box.height):
        for x in range(box.width):
            if (x, y) != (gap.x, gap.y):
                screen = draw_box(screen, layout, Box(box.x + x, box.y + y, 1, 1), colour)
    return screen


def draw_box(screen: Screen, layout: Layout, box: Box, colour: int) -> Screen:
    scale, margin = layout.scale, layout.margin
    pixels = Box(
        margin + box.x * scale, margin + box.y * scale, box.width * scale, box.height * scale
    )
    return fill(screen, layout, pixels, colour)


def draw_gauge(screen: Screen, layout: Layout, w: World) -> Screen:
    """The actions that are left, rounded to the nearest pixel."""
    length = (128 * w.actions_left + layout.actions_allowed) // (2 * layout.actions_allowed)
    screen = fill(screen, layout, Box(0, 0, 64, 1), GAUGE_SPENT)
    return fill(screen, layout, Box(0, 0, length, 1), GAUGE_LEFT)


def fill(screen: Screen, layout: Layout, pixels: Box, colour: int) -> Screen:
    x, y, width, height = pixels
    if layout.is_upside_down:
        return screen.fill(64 - x - width, 64 - y - height, width, height, colour)
    return screen.fill(x, y, width, height, colour)
