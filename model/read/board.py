"""Finding the board and what stands on it."""

from dataclasses import replace
from functools import lru_cache

from extract import Screen

from ..objects.board import Scenery
from ..objects.box import Box
from ..objects.pads import PAD_SHAPE, Pad
from ..objects.piece import CELL, PIECE_SHAPE, SOCKET_SHAPE, Piece
from .shapes import Pixels, cells, crop, find_largest, find_piece, outline, pixels_by_colour

WHITE = 0
GROUND_COLOURS = (5, 4)
WALL_COLOUR = 6
PAD_COLOUR = 11
PIECE_COLOURS = (11, 8, 9, 15)
EMITTER_COLOURS = (12, 13)
EMITTER_BACK_COLOUR = 14
BEAM_LENGTH = 14


def find_area(screen: Screen) -> Box:
    """The chequered squares inside the white frame."""
    frame = find_largest(screen, WHITE, "board")
    x, y, width = frame.x + 1, frame.y + 1, frame.width - 2
    rows = screen.crop(x, y, width, frame.height - 1).rows()
    height = next((i for i, row in enumerate(rows) if row.count(WHITE) > width // 2), len(rows))
    return Box(x, y, width, height)


def read_board(screen: Screen, area: Box) -> tuple[Piece, tuple[Pad, ...], Scenery]:
    """The piece, the pads that show, and the scenery."""
    return _read_picture(crop(screen, area), area)


def find_beam(screen: Screen, emitter: Box) -> Box:
    """No settled screen shows a beam, but it points away from its emitter's green back."""
    left_edge = [screen.at(emitter.x, emitter.y + dy) for dy in range(CELL)]
    points_right = left_edge.count(EMITTER_BACK_COLOUR) > CELL // 2
    x = emitter.x if points_right else emitter.x + CELL - BEAM_LENGTH
    return Box(x, emitter.y, BEAM_LENGTH, CELL)


def wipe_cells(screen: Screen, area: Box, covered: list[Box]) -> Screen:
    """Put the bare ground back wherever one of the boxes is."""
    for cell in cells(area):
        if any(cell.overlaps(box) for box in covered):
            colour = GROUND_COLOURS[(cell.x - area.x + cell.y - area.y) // CELL % 2]
            screen = screen.fill(cell.x, cell.y, CELL, CELL, colour)
    return screen


# Most clicks leave the board as it was.
@lru_cache(maxsize=1024)
def _read_picture(picture: Screen, area: Box) -> tuple[Piece, tuple[Pad, ...], Scenery]:
    painted = pixels_by_colour(picture, area.x, area.y)
    bright = {colour: painted[colour] for colour in PIECE_COLOURS}
    walls = _by_cell(painted[WALL_COLOUR], area)
    petals = _by_cell(painted[PAD_COLOUR], area)
    sparks = _by_cell(frozenset().union(*(painted[c] for c in EMITTER_COLOURS)), area)
    scenery = Scenery(
        socket=find_piece(SOCKET_SHAPE, area, bright, "socket"),
        walls=_joined([cell for cell, pixels in walls.items() if len(pixels) > 1]),
        emitters=tuple(cell for cell, pixels in sparks.items() if len(pixels) > 1),
    )
    pads = tuple(
        Pad(c.x, c.y) for c, found in petals.items() if len(found ^ outline(PAD_SHAPE)) <= 1
    )
    return find_piece(PIECE_SHAPE, area, bright, "piece"), pads, scenery


def _by_cell(pixels: Pixels, area: Box) -> dict[Box, set[tuple[int, int]]]:
    """The pixels in each cell that has any, relative to that cell. Cells are in reading order."""
    grouped: dict[tuple[int, int], set[tuple[int, int]]] = {}
    for x, y in pixels:
        dx, dy = (x - area.x) % CELL, (y - area.y) % CELL
        grouped.setdefault((y - dy, x - dx), set()).add((dx, dy))
    return {Box(x, y, CELL, CELL): grouped[y, x] for y, x in sorted(grouped)}


def _joined(squares: list[Box]) -> tuple[Box, ...]:
    """Cells in reading order, joined into rows, and rows into taller rectangles."""
    rows: list[Box] = []
    for cell in squares:
        if rows and (rows[-1].x + rows[-1].width, rows[-1].y) == (cell.x, cell.y):
            rows[-1] = replace(rows[-1], width=rows[-1].width + CELL)
        else:
            rows.append(cell)
    boxes: list[Box] = []
    for row in rows:
        for index, box in enumerate(boxes):
            if (box.x, box.width, box.y + box.height) == (row.x, row.width, row.y):
                boxes[index] = replace(box, height=box.height + CELL)
                break
        else:
            boxes.append(row)
    return tuple(boxes)
