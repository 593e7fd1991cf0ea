"""The cell grid: the one on which the changes of the screen are shortest to tell."""

import numpy as np

from ..footage import Footage
from ..library.looking import Pixels, cells_of, enlarged
from ..library.mechanics import Grid
from .areas import commonest, spaced

# A cell changes as a whole if so much of it does: a gauge may lie over the rest.
_WHOLE = 0.6


def _blocks(images: Pixels, grid: Grid) -> Pixels:
    """Indexed by image, row, column and the cell's pixel."""
    cell, left, top, columns, rows = grid
    part = images[:, top : top + rows * cell, left : left + columns * cell]
    split = part.reshape(-1, rows, cell, columns, cell).swapaxes(2, 3)
    return split.reshape(-1, rows, columns, cell * cell)


def _offset(edges: Pixels, cell: int) -> int:
    return int(np.bincount(np.arange(1, len(edges) + 1) % cell, edges, cell).argmax())


def _cost(before: Pixels, after: Pixels, grid: Grid) -> float:
    """Changed cells, and pixels that change apart from them. Infinite unless cells are plain."""
    changed = _blocks(before != after, grid)
    is_whole = changed.sum(axis=3) >= _WHOLE * grid.cell**2
    if not is_whole.any():
        return np.inf
    changed, is_plain = changed[is_whole], np.ones(is_whole.sum(), bool)
    for images in (before, after):
        colours = _blocks(images, grid)[is_whole]
        is_plain &= np.where(changed, colours, 16).min(1) == np.where(changed, colours, -1).max(1)
    if is_plain.mean() < 0.5:
        return np.inf
    return float(is_whole.sum() + (before != after).sum() - changed[is_plain].sum())


def _misfit(pixels: Pixels, grid: Grid) -> float:
    """The share of a screen that is not as its cells say."""
    cells = cells_of(pixels, grid, np.zeros(pixels.shape, bool))
    drawn = enlarged(cells, grid, border_of(pixels, grid), (pixels.shape[1], pixels.shape[0]))
    return float((drawn != pixels).mean())


def border_of(pixels: Pixels, grid: Grid) -> int:
    outside = pixels.copy()
    cell, left, top, columns, rows = grid
    outside[top : top + rows * cell, left : left + columns * cell] = -1
    return commonest(outside, otherwise=-1)


def _grid_of(footage: Footage, frames: Pixels) -> Grid | None:
    pixels, (width, height) = footage.pixels, footage.size
    later = frames[footage.follows[frames]]
    later = spaced(later[(pixels[later] != pixels[later - 1]).any(axis=(1, 2))], 80)
    before, after = pixels[later - 1], pixels[later]
    changed = before != after
    across = (changed[:, :, 1:] != changed[:, :, :-1]).sum(axis=(0, 1))
    down = (changed[:, 1:] != changed[:, :-1]).sum(axis=(0, 2))
    costs = {}
    for cell in range(2, min(width, height, 64) // 2 + 1 if len(later) else 0):
        left, top = _offset(across, cell), _offset(down, cell)
        grid = Grid(cell, left, top, (width - left) // cell, (height - top) // cell)
        if (cost := _cost(before, after, grid)) < np.inf and _misfit(
            pixels[frames[0]], grid
        ) < 0.12:
            costs[grid] = cost
    return min(costs, key=costs.__getitem__, default=None)


def grids_of(footage: Footage) -> dict[int, Grid] | None:
    """Each level's grid. A level in which no cell changes gets the one that suits it best."""
    found = {level: _grid_of(footage, frames) for level, frames in footage.frames.items()}
    known = list(dict.fromkeys(filter(None, found.values())))
    if not known:
        return None
    grids = {}
    for level, own in found.items():
        first = footage.pixels[footage.frames[level][0]]
        grids[level] = own or min(known, key=lambda grid: _misfit(first, grid))
    return grids


def strays(pixels: Pixels, follows: Pixels, grid: Grid) -> Pixels:
    """The pixels that have changed while their cell did not."""
    changed = (pixels[1:] != pixels[:-1]) & (pixels[1:] >= 0) & (pixels[:-1] >= 0)
    changed = changed[follows[1:]]
    cell, left, top, columns, rows = grid
    is_part = _blocks(changed, grid).sum(axis=3) < _WHOLE * cell**2
    on_grid = changed[:, top : top + rows * cell, left : left + columns * cell]
    on_grid &= is_part.repeat(cell, axis=1).repeat(cell, axis=2)
    return np.asarray(changed.any(axis=0))
