"""Reading what is fixed in a level."""

from collections.abc import Sequence

from extract import Screen

from ..objects.board import Board
from ..objects.box import Box
from ..objects.counter import BAR, SPENT_COLOUR, Counter
from ..objects.layout import Layout
from ..objects.pads import Pad
from ..objects.piece import CELL
from .board import WHITE, find_area, find_beam, read_board, wipe_cells
from .panel import find_panel, read_program, wipe_program
from .shapes import find_largest
from .toolbox import find_toolbox, wipe_toolbox

CIRCLE_COLOUR = 9

# What a run may depend on without any of its screens showing it, by level.
LAST_LEVEL = 6
SLOW_LEVELS = (5, 6)
WALLS_BEHIND_THE_FRAME = {5: (Box(37, 0, CELL, CELL),)}
PADS_UNDER_THE_PIECE = {6: (Pad(41, 28),)}


def read_layout(level: int, screens: Sequence[Screen]) -> Layout:
    """The level as its first screen shows it. The later screens add the demonstrations."""
    first = screens[0]
    area = find_area(first)
    panel = find_panel(first, WHITE)
    piece, pads, scenery = read_board(first, area)
    tools, first_demo = find_toolbox(screens)

    backdrop = first.fill(BAR.x, BAR.y, BAR.width, BAR.height, SPENT_COLOUR)
    backdrop = wipe_toolbox(wipe_program(backdrop, panel), tools, first_demo)
    backdrop = wipe_cells(backdrop, area, [piece.box, *(Box(p.x, p.y, CELL, CELL) for p in pads)])

    all_pads = {*pads, *PADS_UNDER_THE_PIECE.get(level, ())}
    return Layout(
        counter=Counter(slow=level in SLOW_LEVELS),
        panel=panel,
        circle=find_largest(first, CIRCLE_COLOUR, "big circle"),
        board=Board(
            socket=scenery.socket,
            walls=scenery.walls + WALLS_BEHIND_THE_FRAME.get(level, ()),
            pads=tuple(sorted(all_pads, key=lambda pad: (pad.y, pad.x))),
            emitters=scenery.emitters,
            beams=tuple(find_beam(first, emitter) for emitter in scenery.emitters),
        ),
        tools=tools,
        first_program=read_program(first, panel),
        first_piece=piece,
        first_demo=first_demo,
        scenery=scenery,
        area=area,
        backdrop=backdrop,
        is_last=level == LAST_LEVEL,
    )
