"""The screens that a click shows before it settles: a program runs, one column to a screen."""

from extract import Click, Key, Move, Screen, Sprite

from .derive.clicks import tool_at
from .derive.codes import obey
from .derive.programs import BEAM_DELAY, execute, touches
from .objects.box import Box
from .objects.layout import Layout
from .objects.panel import SWITCH_WIDTH, Panel
from .objects.piece import PIECE_SHAPE, SOCKET_SHAPE, Piece
from .objects.toolbox import CANVAS_COLOUR
from .objects.world import World
from .render import draw_controls, draw_pads, draw_piece, render
from .step import clicked

CIRCLE_COLOUR = 9
PRESSED_COLOUR = 10
FITTING_COLOUR = 14
# Lights a column, around its switches.
COLUMN_LIGHT = Sprite.parse("""
    99999 9...9 99999 99.99 99.99 99.99
    99999 9...9 99999 99.99 99.99 99.99
    99999 9...9 99999 99.99 99.99 99.99
    99999
""")
# A piece that goes far enough down comes out here, over the tools but under the circle.
UNDER_THE_PANEL = Box(1, 51, 61, 13)
BLACK = 5
WRECK_SHAPE = Sprite.parse("cdcd dcdc cdcd d..c")
# It points left.
BEAM_SHAPE = Sprite.parse(".............e dcdcdcdcdcdcde cdcdcdcdcdcdce .............e")


def animate(layout: Layout, w: World, action: Move) -> list[Screen]:
    """A click that ends the level shows its result once more than another does."""
    if isinstance(action, Key):
        return []
    after = clicked(layout, w, action)
    screens: list[Screen] = []
    if isinstance(action, Click) and layout.circle.holds(action):
        screens = program_run(layout, after, w.piece)
    elif isinstance(action, Click) and tool_at(layout, action) is not None:
        screens = demonstration(layout, after)
    if after.piece == layout.board.socket:
        fitted = draw_board(draw_controls(layout, after), layout, after.piece, True)
        return [*screens, draw_fit(fitted, after.piece), *[fitted] * (1 if layout.is_last else 2)]
    if layout.counter.bar(after.clicks) <= 0:
        return [*screens, render(layout, after)]
    return screens


def render_end(layout: Layout, w: World, action: Move) -> Screen:
    """After a win the beams stay on."""
    after = clicked(layout, w, action)
    has_won = after.piece == layout.board.socket
    return draw_board(draw_controls(layout, after), layout, after.piece, has_won)


def program_run(layout: Layout, after: World, piece: Piece) -> list[Screen]:
    """The pressed circle, then each instruction. A piece that dies is a wreck for one screen."""
    board, circle, bare = layout.board, layout.circle, draw_controls(layout, after)
    button = bare.crop(circle.x, circle.y, circle.width, circle.height).sprite()
    pressed = bare.stamp(button.recolour(CIRCLE_COLOUR, PRESSED_COLOUR), circle.x, circle.y)
    screens, was_dead = [draw_board(pressed, layout, piece, False)], False
    for index, code in enumerate(after.program):
        piece, are_on = execute(board, piece, index, code), index + 1 >= BEAM_DELAY
        screen = draw_pads(light_column(bare, layout.panel, index), layout, piece)
        screen = draw_beams(screen, layout) if are_on else screen
        is_dead = touches(piece.box, board.beams if are_on else board.emitters)
        if not was_dead:
            shape = WRECK_SHAPE if is_dead else PIECE_SHAPE.tint(piece.colour)
            screen = draw_on_board(screen, layout, shape, piece)
        screens.append(screen)
        was_dead = is_dead
    return screens


def demonstration(layout: Layout, after: World) -> list[Screen]:
    """The ghost where it begins, and then after each instruction. Nothing is in its way."""
    demo = None if after.tool is None else layout.tools[after.tool].demo
    if demo is None:
        return []
    settled, ghost = render(layout, after), demo.first_ghost
    bare = draw_piece(settled, demo.ghost.painted(CANVAS_COLOUR))
    screens = [draw_piece(bare, ghost)]
    for index, code in enumerate(demo.program):
        ghost = obey(ghost, code)
        screens.append(draw_piece(light_column(bare, demo.panel, index), ghost))
    return screens


def light_column(screen: Screen, panel: Panel, index: int) -> Screen:
    """Light up the column whose instruction runs."""
    light = COLUMN_LIGHT.crop(0, 0, SWITCH_WIDTH, panel.box.height + 1)
    return screen.stamp(light, panel.box.x + SWITCH_WIDTH * index, panel.box.y)


def draw_board(screen: Screen, layout: Layout, piece: Piece, are_beams_on: bool) -> Screen:
    """Draw the piece at rest, and what it may hide."""
    screen = draw_beams(screen, layout) if are_beams_on else screen
    return draw_piece(draw_pads(screen, layout, piece), piece)


def draw_beams(screen: Screen, layout: Layout) -> Screen:
    """Draw the beams switched on."""
    for beam, emitter in zip(layout.board.beams, layout.board.emitters, strict=True):
        shape = BEAM_SHAPE.rotate(2) if beam.x == emitter.x else BEAM_SHAPE
        screen = screen.stamp(shape, beam.x, beam.y)
    return screen


def draw_on_board(screen: Screen, layout: Layout, shape: Sprite, piece: Piece) -> Screen:
    """A piece that leaves the board passes under the frame and the panel."""
    sprite, top = shape.rotate(piece.turns).scale(piece.scale), UNDER_THE_PANEL.y
    screen = draw_within(screen, layout.area, sprite, piece)
    if not piece.box.overlaps(UNDER_THE_PANEL):
        return screen
    circle = layout.circle
    wired = screen.crop(circle.x, top, circle.width, UNDER_THE_PANEL.height).sprite().without(BLACK)
    return draw_within(screen, UNDER_THE_PANEL, sprite, piece).stamp(wired, circle.x, top)


def draw_within(screen: Screen, box: Box, sprite: Sprite, piece: Piece) -> Screen:
    """Draw only as much of the piece as lies in the box."""
    part = screen.crop(box.x, box.y, box.width, box.height)
    return screen.stamp(part.stamp(sprite, piece.x - box.x, piece.y - box.y).sprite(), box.x, box.y)


def draw_fit(screen: Screen, piece: Piece) -> Screen:
    """The piece and the socket flash green."""
    socket = SOCKET_SHAPE.rotate(piece.turns).tint(FITTING_COLOUR).scale(piece.scale)
    screen = screen.stamp(socket, piece.x - piece.scale, piece.y - piece.scale)
    return draw_piece(screen, piece.painted(FITTING_COLOUR))
