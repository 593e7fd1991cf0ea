"""Drawing a world, pixel for pixel as the game does."""

from extract import Screen

from .objects.counter import BAR, BAR_COLOUR
from .objects.layout import Layout
from .objects.pads import PAD_SHAPE, uncovered
from .objects.panel import DARK, SWITCH_WIDTH, SWITCHES, Panel, Program
from .objects.piece import PIECE_SHAPE, Piece
from .objects.toolbox import SELECTED_FRAME, Demo
from .objects.world import World


def render(layout: Layout, w: World) -> Screen:
    """The screen, once every animation has ended."""
    return draw_piece(draw_pads(draw_controls(layout, w), layout, w.piece), w.piece)


def draw_controls(layout: Layout, w: World) -> Screen:
    """All but what moves on the board."""
    screen = draw_toolbox(layout.backdrop, layout, w.tool)
    screen = draw_program(screen, layout.panel, w.program)
    return screen.fill(BAR.x, BAR.y, layout.counter.bar(w.clicks), 1, BAR_COLOUR)


def draw_pads(screen: Screen, layout: Layout, piece: Piece) -> Screen:
    """Draw the pads that the piece does not hide."""
    for pad in uncovered(layout.board.pads, piece):
        screen = screen.stamp(PAD_SHAPE, pad.x, pad.y)
    return screen


def draw_piece(screen: Screen, piece: Piece) -> Screen:
    """Draw the piece, or a demonstration's ghost."""
    sprite = PIECE_SHAPE.rotate(piece.turns).tint(piece.colour).scale(piece.scale)
    return screen.stamp(sprite, piece.x, piece.y)


def draw_program(screen: Screen, panel: Panel, program: Program) -> Screen:
    """Darken the switches that are on. The backdrop has them all light."""
    for column, code in enumerate(program):
        if code == 0:
            continue
        x, y = panel.box.x + SWITCH_WIDTH * column, panel.box.y
        for switch in SWITCHES:
            if code & switch.worth:
                mark = switch.mark
                screen = screen.fill(x + mark.x, y + mark.y, mark.width, mark.height, DARK)
    return screen


def draw_toolbox(screen: Screen, layout: Layout, clicked: int | None) -> Screen:
    """Frame the selected tool and show its demonstration. The first is selected at the start."""
    selected = 0 if clicked is None else clicked
    for index, tool in enumerate(layout.tools):
        if index == selected:
            framed = screen.stamp(SELECTED_FRAME, tool.box.x, tool.box.y)
            return draw_demo(framed, layout.first_demo if clicked is None else tool.demo)
    return screen


def draw_demo(screen: Screen, demo: Demo | None) -> Screen:
    """Draw the left half of the screen, if it is known."""
    if demo is None:
        return screen
    return draw_piece(draw_program(screen, demo.panel, demo.program), demo.ghost)
