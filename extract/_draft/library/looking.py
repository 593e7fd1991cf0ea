"""General ways to find things on a screen. This is not translated, so it may be any Python."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..._screens.components import components, to_numpy
from ..._screens.pictures import Screen, Sprite
from .mechanics import (
    ABSENT,
    CLEAR,
    NOWHERE,
    Bar,
    Box,
    Grid,
    Panel,
    Place,
    distance,
    draw_bar,
    draw_panel,
    inside,
)

Pixels = NDArray[Any]
UNKNOWN = -1  # The colour of a pixel or a cell that something hides.


def cells_of(pixels: Pixels, grid: Grid, gauges: Pixels) -> Pixels:
    """The commonest colour of each cell. Pixels of `gauges` count only where no other does."""
    cell, left, top, columns, rows = grid
    part = np.s_[top : top + rows * cell, left : left + columns * cell]
    numbers = np.arange(rows * cell)[:, None] // cell * columns + np.arange(columns * cell) // cell
    weights = np.where(pixels[part] == UNKNOWN, 1e-9, np.where(gauges[part], 1e-4, 1))
    choices = numbers * 17 + pixels[part] + 1
    votes = np.bincount(choices.ravel(), weights.ravel(), rows * columns * 17)
    return np.asarray(votes.reshape(rows, columns, 17).argmax(axis=2) - 1, np.int8)


def offset_of(edges: Pixels, cell: int) -> int:
    """Where a grid begins, by the edges that run down these images for a cell's length."""
    ends = edges.shape[-2] - cell + 1
    long = (
        edges[..., :ends, :] & edges[..., cell - 1 :, :] & edges[..., cell // 2 :, :][..., :ends, :]
    )
    votes = (long + edges[..., :ends, :] / 1e4).reshape(-1, edges.shape[-1]).sum(axis=0)
    totals = np.bincount(np.arange(1, len(votes) + 1) % cell, votes, cell)
    totals[(len(votes) + 1) % cell // 2] += 1.5  # In doubt, it is in the middle of the screen.
    return int(totals.argmax())


def grids_in(images: Pixels) -> list[Grid]:
    """For each size of a cell, the grid that suits the edges in these images best."""
    height, width = images.shape[-2:]
    across, down = np.diff(images, axis=-1) != 0, np.diff(images, axis=-2).swapaxes(-1, -2) != 0
    grids = []
    for cell in range(2, min(width, height, 64) // 2 + 1):
        left, top = offset_of(across, cell), offset_of(down, cell)
        # In the middle of the screen, it may leave a margin of one whole cell.
        columns = (width - left - (left + 1 == cell)) // cell
        grids.append(Grid(cell, left, top, columns, (height - top - (top + 1 == cell)) // cell))
    return grids


def misfit(pixels: Pixels, grid: Grid) -> int:
    """How many pixels are neither as their cell, nor as the top right corner."""
    cells = cells_of(pixels, grid, np.zeros(pixels.shape, bool))
    return int((enlarged(cells, grid, pixels[0, -1], pixels.T.shape) != pixels).sum())


def likeliest_grid(pixels: Pixels, usual: Grid) -> Grid:
    """The usual grid, unless another tells this screen in clearly fewer words."""

    def length(grid: Grid) -> float:
        return misfit(pixels, grid) + grid.columns * grid.rows / 16 + 20 * (grid != usual)

    return min([usual, *grids_in(pixels)], key=length)


def lasting(screens: list[Screen], grid: Grid) -> Pixels:
    """The pixels that go on standing out from their cells as on the first of these screens."""
    first = to_numpy(screens[0])
    alike = [pixels for one in screens if (pixels := to_numpy(one)).shape == first.shape]
    some, nothing = alike[:: len(alike) // 40 + 1], np.zeros(first.shape, bool)
    plain = [enlarged(cells_of(one, grid, nothing), grid, UNKNOWN, first.T.shape) for one in some]
    is_same, is_plain = np.array(some) == first, np.array(plain) == first
    return np.asarray(2 * (is_same & ~is_plain).sum(axis=0) > (~is_plain).sum(axis=0))


def take(
    cells: Pixels, ground: Pixels | None, looks: tuple[Sprite, ...], near: Place, look: int = 0
) -> tuple[Place, int]:
    """Find a piece and its look, and make its cells UNKNOWN. Ties go to the place that is `near`.

    Half of it may be hidden, where the `ground` is known: what equals that is no piece.
    """
    ys, xs = np.nonzero(cells != UNKNOWN if ground is None else (cells != ground) & (cells >= 0))
    found = []
    for number, shape in enumerate(map(to_numpy, looks)):
        (height, width), (dys, dxs) = shape.shape, np.nonzero(shape != CLEAR)
        seen, own = np.nonzero(cells[ys, xs][:, None] == shape[dys, dxs])
        stride = cells.shape[1] + width
        corners = (ys[seen] - dys[own] + height) * stride + xs[seen] - dxs[own] + width
        votes = np.bincount(corners, minlength=1)
        if (most := votes.max()) >= len(dys) * (0.8 if ground is None else 0.4):
            for corner in np.flatnonzero(votes == most).tolist():
                at = Place(corner % stride - width, corner // stride - height)
                found.append((len(dys) - 2 * most, distance(at, near), number != look, at, number))
    if not found:
        return NOWHERE, look
    *_, at, look = min(found)
    cells[(cells == placed(looks[look], at, cells)) & (cells >= 0)] = UNKNOWN
    return at, look


def cursor_at(pixels: Pixels, grid: Grid, mark: Sprite, near: Place) -> Place:
    """The cell around whose middle most of a mark shows. Ties go to the one that is `near`."""
    shape, padded = to_numpy(mark), np.pad(pixels, mark.width // 2, constant_values=UNKNOWN)
    rows, columns = np.indices((grid.rows, grid.columns))
    ys, xs = (n * grid.cell + grid.cell // 2 for n in (rows, columns))
    votes = sum(
        padded[grid.top + ys + y, grid.left + xs + x] == shape[y, x]
        for y, x in np.argwhere(shape != CLEAR)
    )
    best = [Place(x, y) for y, x in np.argwhere(votes == np.max(votes)).tolist()]
    return min(best, key=lambda at: distance(at, near))


def placed(sprite: Sprite, at: Place, like: Pixels) -> Pixels:
    """The sprite on a clear sheet that is as large as `like`."""
    sheet = np.full(like.shape, CLEAR, np.int8)
    part = to_numpy(sprite)[max(0, -at.y) :, max(0, -at.x) :]
    window = sheet[max(0, at.y) :, max(0, at.x) :][: part.shape[0], : part.shape[1]]
    window[:] = part[: window.shape[0], : window.shape[1]]
    return sheet


def remembered(cells: Pixels, was: Pixels, leaves: dict[int, int]) -> Screen:
    """The board. A hidden cell has the colour that it had, or what a piece `leaves` of that."""
    board = cells.copy()
    board[cells == UNKNOWN] = [leaves.get(old, old) for old in was[cells == UNKNOWN].tolist()]
    return Screen.from_rows(board)


def slots_of(bar: Bar) -> tuple[Pixels, Pixels]:
    """The rows and the columns of the pixels of each slot."""
    ys, xs = np.indices((bar.first.height, bar.first.width)).reshape(2, -1)
    slots = np.arange(bar.slots)[:, None]
    return bar.first.y + ys + slots * bar.pitch.y, bar.first.x + xs + slots * bar.pitch.x


def length_of(pixels: Pixels, bar: Bar, was: int | None = None) -> int:
    """How many slots are full. ABSENT in a level whose first screen does not show the bar."""
    slots = pixels[slots_of(bar)]
    if bar.laps and was != ABSENT and np.isin(slots, bar.laps).any():
        ranks = {colour: rank for rank, colour in enumerate((bar.full, *bar.laps), 1)}
        return sum(ranks.get(colour, 0) for colour in slots[:, 0].tolist())
    is_full = slots == bar.full
    is_empty = slots == bar.empty if bar.empty != CLEAR else ~is_full & (slots != UNKNOWN)
    if was == ABSENT or (was is None and (is_full | is_empty).mean() < 0.9):
        return ABSENT
    scores = np.cumsum([0, *(is_full.sum(axis=1) - is_empty.sum(axis=1))])
    best: list[int] = np.flatnonzero(scores == scores.max()).tolist()
    return min(best, key=lambda length: abs(length - (was or 0)))


def look_of(pixels: Pixels, panel: Panel, was: int | None = None) -> int:
    """Which look fits best. ABSENT in a level whose first screen shows none of them."""
    scores: list[tuple[int, int, bool, int]] = []
    for shape in map(to_numpy, panel.looks):
        part = pixels[panel.y : panel.y + shape.shape[0], panel.x : panel.x + shape.shape[1]]
        is_shown = (shape != CLEAR) & (part != UNKNOWN)
        wrong, right = (is_shown & (part != shape)).sum(), (is_shown & (part == shape)).sum()
        scores.append((wrong, -right, len(scores) != was, len(scores)))
    wrong, *_, look = min(scores)
    return ABSENT if was == ABSENT or (was is None and wrong) else look


def boxes_of(
    screen: Screen, sizes: set[tuple[int, int]], colours: set[int], but: Box | None = None
) -> tuple[Box, ...]:
    """The plain rectangles of these sizes and colours, but for those in some part."""
    return tuple(
        Box(area.x, area.y, area.width, area.height)
        for area in components(screen, colours=colours)
        if (area.width, area.height) in sizes and len(area.pixels) == area.width * area.height
        if not (but and inside(Place(area.x, area.y), but))
    )


def colours_of(screen: Screen, boxes: tuple[Box, ...]) -> tuple[int, ...]:
    return tuple(screen.at(box.x, box.y) for box in boxes)


def pixels_of(size: tuple[int, int], *things: Bar | Panel | Box) -> Pixels:
    """Which pixels of a screen these may cover."""
    covered = np.zeros(size[::-1], bool)
    for thing in things:
        if isinstance(thing, Bar):
            covered[slots_of(thing)] = True
        elif isinstance(thing, Box):
            covered[thing.y : thing.y + thing.height, thing.x : thing.x + thing.width] = True
        else:
            for look in thing.looks:
                covered |= placed(look, Place(thing.x, thing.y), covered) != CLEAR
    return covered


def drawn_by(size: tuple[int, int], *states: tuple[Bar | Panel, int]) -> Pixels:
    """Which pixels of a screen these gauges cover, each in its state."""
    screens = [Screen.blank(*size, colour) for colour in (0, 1)]
    for gauge, state in states:
        screens = [
            draw_bar(one, gauge, state) if isinstance(gauge, Bar) else draw_panel(one, gauge, state)
            for one in screens
        ]
    return np.asarray(to_numpy(screens[0]) == to_numpy(screens[1]))


def enlarged(cells: Pixels, grid: Grid, border: int, size: tuple[int, ...]) -> Pixels:
    """The screen that shows just these cells."""
    pixels = np.full(size[::-1], border, np.int8)
    large = cells.repeat(grid.cell, axis=0).repeat(grid.cell, axis=1)
    pixels[grid.top : grid.top + large.shape[0], grid.left : grid.left + large.shape[1]] = large
    return pixels
