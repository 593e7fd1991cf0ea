"""Finding the tools and their demonstrations."""

from collections.abc import Sequence
from functools import lru_cache, reduce

from extract import Screen

from ..derive.codes import obey
from ..objects.box import Box
from ..objects.panel import Program
from ..objects.piece import PIECE_SHAPE, Piece
from ..objects.toolbox import CANVAS_COLOUR, SELECTED_FRAME, Demo, Tool
from .panel import find_panel, read_program, wipe_program
from .shapes import crop, find_piece, is_at, outline, pixels_by_colour

TOOL_ROW = 54
CANVAS = Box(2, 4, 28, 28)
GHOST_COLOURS = (4, 15)
GREY = 2
SELECTED_COLOUR = 9


def find_toolbox(screens: Sequence[Screen]) -> tuple[tuple[Tool, ...], Demo | None]:
    """The tools, each with its demonstration if a screen shows it, and the first screen's."""
    tools = [Tool(box, None) for box in _find_boxes(screens[0])]
    if not tools:
        return (), None
    panel = find_panel(screens[0], GREY)
    ghost = _find_ghost(crop(screens[0], CANVAS))
    first = Demo(panel, read_program(screens[0], panel), ghost, ghost)
    for screen in screens:
        index = read_tool(screen, tools, first)
        if index is not None and tools[index].demo is None:
            program, ghost = read_program(screen, panel), _find_ghost(crop(screen, CANVAS))
            demo = Demo(panel, program, ghost, _rewound(ghost, program))
            tools[index] = Tool(tools[index].box, demo)
    return tuple(tools), first


def read_tool(screen: Screen, tools: Sequence[Tool], first: Demo | None) -> int | None:
    """The tool last clicked. The first is framed from the start: only its ghost shows a click."""
    framed = (i for i, t in enumerate(tools) if screen.at(t.box.x, t.box.y) == SELECTED_COLOUR)
    index = next(framed, None)
    if index == 0 and first is not None and _find_ghost(crop(screen, CANVAS)) == first.ghost:
        return None
    return index


def wipe_toolbox(screen: Screen, tools: Sequence[Tool], demo: Demo | None) -> Screen:
    """Select no tool, and show no demonstration."""
    for tool in tools:
        screen = screen.stamp(SELECTED_FRAME.tint(GREY), tool.box.x, tool.box.y)
    if demo is None:
        return screen
    blank = screen.fill(CANVAS.x, CANVAS.y, CANVAS.width, CANVAS.height, CANVAS_COLOUR)
    return wipe_program(blank, demo.panel)


def _rewound(ghost: Piece, program: Program) -> Piece:
    """The ghost before the program. It begins grey, and large enough for every shrink to count."""
    probe = Piece(0, 0, len(program) + 1, 0, GHOST_COLOURS[0])
    moved = reduce(obey, program, probe)
    scale, turns = ghost.scale + probe.scale - moved.scale, (ghost.turns - moved.turns) % 4
    return Piece(ghost.x - moved.x, ghost.y - moved.y, scale, turns, probe.colour)


def _find_boxes(screen: Screen) -> list[Box]:
    side, frame = SELECTED_FRAME.width, outline(SELECTED_FRAME)
    painted = pixels_by_colour(screen.crop(0, TOOL_ROW, screen.width, side))
    edges = painted[GREY] | painted[SELECTED_COLOUR]
    return [Box(x, TOOL_ROW, side, side) for x in range(screen.width) if is_at(frame, x, 0, edges)]


@lru_cache(maxsize=256)
def _find_ghost(canvas: Screen) -> Piece:
    painted = pixels_by_colour(canvas, CANVAS.x, CANVAS.y)
    return find_piece(PIECE_SHAPE, CANVAS, {c: painted[c] for c in GHOST_COLOURS}, "demonstration")
