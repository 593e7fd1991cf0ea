"""For readers: finding things in a screen. None of this is translated."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING

from .pictures import TRANSPARENT, Screen, Sprite

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1))
_CORNERS = ((1, 1), (1, -1), (-1, 1), (-1, -1))


@dataclass(frozen=True)
class Component:
    """Connected pixels of one colour, and the box around them."""

    colour: int
    x: int
    y: int
    width: int
    height: int
    pixels: frozenset[tuple[int, int]]

    def sprite(self) -> Sprite:
        """The component's box, clear where it has no pixel."""
        columns = range(self.x, self.x + self.width)
        return Sprite.from_rows(
            [self.colour if (x, y) in self.pixels else TRANSPARENT for x in columns]
            for y in range(self.y, self.y + self.height)
        )


def components(
    screen: Screen, *, colours: Collection[int] = range(16), diagonal: bool = False
) -> list[Component]:
    """The connected areas of one colour, in reading order of their first pixel."""
    steps = _SIDES + _CORNERS if diagonal else _SIDES
    cells = {
        (x, y): colour
        for y, row in enumerate(screen.rows())
        for x, colour in enumerate(row)
        if colour in colours
    }
    found = []
    for first in list(cells):
        if first not in cells:
            continue
        colour, pixels = cells.pop(first), [first]
        for x, y in pixels:
            for dx, dy in steps:
                if cells.get(neighbour := (x + dx, y + dy)) == colour:
                    del cells[neighbour]
                    pixels.append(neighbour)
        xs, ys = zip(*pixels, strict=True)
        left, top = min(xs), min(ys)
        size = (max(xs) - left + 1, max(ys) - top + 1)
        found.append(Component(colour, left, top, *size, frozenset(pixels)))
    return found


def find_sprite(screen: Screen, sprite: Sprite) -> list[tuple[int, int]]:
    """Each (x, y), in reading order, where the whole sprite fits and its opaque pixels match."""
    runs = [(dy * screen.width + dx, run) for dx, dy, run in sprite._runs]
    if not runs:
        raise ValueError("a sprite with no opaque pixel would match everywhere")
    anchor_offset, anchor = max(runs, key=lambda run: len(run[1]))
    cells, found = screen._cells, []
    position = cells.find(anchor, anchor_offset)
    while position >= 0:
        origin = position - anchor_offset
        y, x = divmod(origin, screen.width)
        fits = x + sprite.width <= screen.width and y + sprite.height <= screen.height
        if fits and all(cells.startswith(run, origin + offset) for offset, run in runs):
            found.append((x, y))
        position = cells.find(anchor, position + 1)
    return found


def to_numpy(picture: Screen | Sprite) -> "NDArray[np.int8]":
    """The colours as a new array, indexed `[y, x]`; -1 where a sprite is clear."""
    import numpy as np  # Here, so that models without NumPy start faster.

    cells = np.frombuffer(picture._cells, np.int8).reshape(picture.height, picture.width).copy()
    cells[cells > 15] = TRANSPARENT
    return cells
