"""Finding a level's layout in its first screen."""

from collections.abc import Sequence

from extract import Screen, components

from .art import AIR, BAR, CUP, ELBOW, FLOOR, SELECTED, TAP, WATER
from .world import Box, Cell, Layout, Thing

# No screen shows these.
ACTIONS_ALLOWED = (30, 45, 100, 120, 100, 120)
HIGHEST_ROW = 3
LEVEL_WITH_TWINS_SWAPPED = 1

FIRST_LARGE_LEVEL = 3
UPSIDE_DOWN = (1, 2, 4)


def read_layout(level: int, screens: Sequence[Screen]) -> Layout:
    size, scale, margin = (20, 3, 2) if level >= FIRST_LARGE_LEVEL else (16, 4, 0)
    first, is_upside_down = screens[0], level in UPSIDE_DOWN
    rows = first.rotate(2 * is_upside_down).rows()[margin + 1 :: scale][:size]
    grid = Screen.from_rows(row[margin + 1 :: scale][:size] for row in rows)
    sides = [x for x in (size - 1, 0) if grid.at(x, 0) == FLOOR]
    left, width = int(0 in sides), size - len(sides)
    backdrop = first
    for colour in (BAR, ELBOW, SELECTED):
        backdrop = backdrop.recolour(colour, AIR)
    # Only the taps of the top row stay.
    top = 0 if is_upside_down else margin + scale
    lower = backdrop.crop(0, top, 64, 64 - margin - scale).recolour(TAP, AIR)
    return Layout(
        size=size,
        scale=scale,
        is_upside_down=is_upside_down,
        backdrop=backdrop.stamp(lower.sprite(), 0, top),
        drops=tuple(Cell(x, 1) for x in range(size) if grid.at(x, 1) == WATER),
        cups=tuple(_things(grid, grid, CUP)),
        floors=(Box(0, size - 1, size, 1), *(Box(x, 0, 1, size) for x in sides)),
        room=Box(left, HIGHEST_ROW, width, size - 1 - HIGHEST_ROW),
        pieces=_pieces(level, grid),
        actions_allowed=ACTIONS_ALLOWED[level],
        is_last=level == len(ACTIONS_ALLOWED) - 1,
    )


def _pieces(level: int, grid: Screen) -> tuple[Thing, ...]:
    """In the order in which a click and the water find them, where they overlap."""
    plain = grid.fill(0, 0, grid.width, 1, AIR)
    for colour in (ELBOW, SELECTED, TAP):
        plain = plain.recolour(colour, BAR)
    sign = 1 if level == LEVEL_WITH_TWINS_SWAPPED else -1

    def order(piece: Thing) -> tuple[int, ...]:
        x, y, width, height = piece.box
        return piece.gap is not None, width * height, sign * y, sign * x

    return tuple(sorted(_things(plain, grid, BAR), key=order))


def _things(plain: Screen, grid: Screen, colour: int) -> list[Thing]:
    found = []
    for area in components(plain, colours=[colour]):
        cells = [Cell(x, y) for y in range(area.height) for x in range(area.width)]
        gap = next((cell for cell in cells if area.sprite().at(*cell) < 0), None)
        tap = next((c for c in cells if grid.at(area.x + c.x, area.y + c.y) == TAP), None)
        found.append(Thing(Box(area.x, area.y, area.width, area.height), gap, tap))
    return found
