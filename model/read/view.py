"""Reading one screen."""

from extract import Screen, Unreadable

from ..objects.counter import BAR, BAR_COLOUR
from ..objects.layout import Layout
from ..objects.world import View
from .board import read_board
from .panel import read_program
from .shapes import NotFound, crop
from .toolbox import read_tool


def read(layout: Layout, screen: Screen, previous: View | None) -> View | Unreadable:
    """What a screen shows. The layout says where to look."""
    try:
        piece, pads, scenery = read_board(screen, layout.area)
        tool = read_tool(screen, layout.tools, layout.first_demo)
    except NotFound as missing:
        return Unreadable(str(missing))
    return View(
        bar=crop(screen, BAR).rows()[0].count(BAR_COLOUR),
        program=read_program(screen, layout.panel),
        piece=piece,
        tool=tool,
        pads=pads,
        scenery=scenery,
    )
