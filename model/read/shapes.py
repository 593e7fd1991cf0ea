"""Finding shapes by their pixels.

A shape with one pixel missing still counts, so that a speck on a screen is reported as a wrong
pixel, at its place, rather than as a screen that cannot be read.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import islice

from extract import Screen, Sprite, components

from ..objects.box import Box
from ..objects.piece import CELL, Piece

Pixels = frozenset[tuple[int, int]]

LARGEST_SCALE = 4


class NotFound(Exception):
    """The screen lacks something that every screen of this game has."""


def crop(screen: Screen, box: Box) -> Screen:
    """The part of a screen in a box."""
    return screen.crop(box.x, box.y, box.width, box.height)


def pixels_by_colour(picture: Screen | Sprite, left: int = 0, top: int = 0) -> dict[int, Pixels]:
    """Where each of the 16 colours is, in a picture whose top-left corner is at (left, top)."""
    found: dict[int, list[tuple[int, int]]] = {colour: [] for colour in range(16)}
    for y, row in enumerate(picture.rows(), top):
        for x, colour in enumerate(row, left):
            if colour in found:
                found[colour].append((x, y))
    return {colour: frozenset(pixels) for colour, pixels in found.items()}


@cache
def outline(shape: Sprite, turns: int = 0, scale: int = 1) -> Pixels:
    """The opaque pixels of a shape."""
    return frozenset().union(*pixels_by_colour(shape.rotate(turns).scale(scale)).values())


def is_at(shape: Pixels, x: int, y: int, painted: Pixels) -> bool:
    """Whether all of a shape but for one pixel is painted, with its top-left corner at (x, y)."""
    missing = (True for dx, dy in shape if (x + dx, y + dy) not in painted)
    return not any(islice(missing, 1, None))


def cells(area: Box) -> Iterator[Box]:
    """The squares of a board, in reading order."""
    for y in range(area.y, area.y + area.height, CELL):
        for x in range(area.x, area.x + area.width, CELL):
            yield Box(x, y, CELL, CELL)


def find_piece(shape: Sprite, area: Box, painted: dict[int, Pixels], name: str) -> Piece:
    """The best match of a piece's or a socket's shape on a cell, in any colour, size and turn."""
    margin = (shape.width - CELL) // 2
    squares = list(cells(area))
    matches: dict[Piece, int] = {}
    for colour, pixels in painted.items():
        for scale in range(1, LARGEST_SCALE + 1):
            if len(outline(shape)) * scale**2 > len(pixels) + 1:
                break
            for turns in range(4):
                wanted = outline(shape, turns, scale)
                for cell in squares:
                    x, y = cell.x - margin * scale, cell.y - margin * scale
                    if is_at(wanted, x, y, pixels):
                        shared = sum((x + dx, y + dy) in pixels for dx, dy in wanted)
                        matches[Piece(cell.x, cell.y, scale, turns, colour)] = shared
    if not matches:
        raise NotFound(f"there is no {name}")
    return max(matches, key=lambda piece: matches[piece])


def find_largest(screen: Screen, colour: int, name: str) -> Box:
    """The box around the largest area of one colour, less any single pixel that sticks out."""
    areas = components(screen, colours=[colour])
    pixels = max((area.pixels for area in areas), key=len, default=())
    xs = [x for x, count in Counter(x for x, _ in pixels).items() if count > 1]
    ys = [y for y, count in Counter(y for _, y in pixels).items() if count > 1]
    if not (xs and ys):
        raise NotFound(f"there is no {name}")
    return Box(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)
