"""How the game looks. Lean gets a translation of this."""

from extract import Move, Screen, Sprite

from .mechanics import BLUE, GREEN, MAGENTA, MAROON, WHITE, draw, draw_bar
from .playing import advance, pours
from .water import Moment, pour, reached_in, succeeds
from .world import CUP, FLOOR, LAST_LEVEL, Layout, Thing, World, pieces_of

WATER = Sprite.solid(1, 1, MAGENTA)
FLASHES = 6


def render(layout: Layout, w: World) -> Screen:
    """From the back to the front."""
    screen = draw_thing(draw_pieces(layout, w), layout, pieces_of(layout, w)[w.player], BLUE)
    return draw_bar(screen, layout.bar, w.green_bar)


def animate(layout: Layout, w: World, action: Move) -> list[Screen]:
    """The water, and then what went wrong. A won level stays for one screen more."""
    nw = advance(layout, w, action)
    if not pours(nw, action) or nw.green_bar == 0:
        return []
    moments = pour(layout, nw)
    screens = draw_pouring(layout, nw, moments)
    if succeeds(layout, moments):
        return screens if layout.level == LAST_LEVEL else [*screens, screens[-1]]
    return screens + draw_flashes(screens[-1], layout, reached_in(moments))


def render_end(layout: Layout, w: World, action: Move) -> Screen:
    """A pouring that takes the last move gets no further than opening the taps."""
    nw = advance(layout, w, action)
    if not pours(nw, action):
        return render(layout, nw)
    return draw_pouring(layout, nw, pour(layout, nw))[0 if nw.green_bar == 0 else -1]


def draw_pouring(layout: Layout, w: World, moments: list[Moment]) -> list[Screen]:
    screen, screens = draw_pieces(layout, w), []
    for moment in moments:
        for at in moment.wet:
            screen = draw(screen, layout.grid, WATER, at)
        for thing in moment.reached:
            screen = draw_thing(screen, layout, thing, MAROON if thing.kind == CUP else GREEN)
        screens.append(draw_bar(screen, layout.bar, w.green_bar))
    return screens


def draw_flashes(screen: Screen, layout: Layout, reached: list[Thing]) -> list[Screen]:
    """The floors that were reached and the cups that stayed dry flash in turn."""
    screens = []
    for flash in range(FLASHES):
        for floor in layout.floors:
            if floor in reached:
                screen = draw_thing(screen, layout, floor, GREEN if flash % 2 else FLOOR)
        for cup in layout.cups:
            if cup not in reached and flash < FLASHES - 1:
                screen = draw_thing(screen, layout, cup, CUP if flash % 2 else WHITE)
        screens.append(screen)
    return screens


def draw_pieces(layout: Layout, w: World) -> Screen:
    """With none selected."""
    screen = layout.backdrop
    for piece in pieces_of(layout, w):
        screen = draw(screen, layout.grid, piece.sprite, piece.at)
    return screen


def draw_thing(screen: Screen, layout: Layout, thing: Thing, colour: int) -> Screen:
    return draw(screen, layout.grid, thing.sprite.recolour(thing.kind, colour), thing.at)
