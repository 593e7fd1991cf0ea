"""The cell grid: the coarsest in whose cells most of the changes happen."""

from collections import Counter

import numpy as np

from ..footage import Footage
from ..library.looking import Pixels, grids_in, likeliest_grid, misfit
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


def _explained(changes: Pixels, grid: Grid) -> int:
    """How many pixels change as their whole cell does. `changes` has a code for each pair."""
    blocks = _blocks(changes, grid)
    blocks = blocks[(blocks > 0).sum(axis=3) >= _WHOLE * grid.cell**2]
    corners = (blocks[:, [0, grid.cell - 1, -grid.cell, -1]] > 0).sum(axis=1)
    alike = (blocks == np.sort(blocks, axis=1)[:, grid.cell**2 // 2, None]).sum(axis=1)
    is_plain = len(blocks) and alike.sum() >= 0.7 * (blocks > 0).sum() and corners.mean() >= 3
    return int(alike[alike >= _WHOLE * grid.cell**2].sum()) if is_plain else 0


def border_of(pixels: Pixels, grid: Grid) -> int:
    outside = pixels.copy()
    cell, left, top, columns, rows = grid
    outside[top : top + rows * cell, left : left + columns * cell] = -1
    return commonest(outside, otherwise=-1)


def _grid_of(pixels: Pixels, follows: Pixels, usual: Grid | None) -> Grid | None:
    later = np.flatnonzero(follows)
    differs = (pixels[later] != pixels[later - 1]) & (pixels[later] >= 0) & (pixels[later - 1] >= 0)
    chosen = spaced(np.flatnonzero(differs.any(axis=(1, 2))), 80)
    later, changed = later[chosen], differs[chosen]
    changes = np.where(changed, pixels[later - 1].astype(np.int16) * 16 + pixels[later], 0)
    # Small cells fit some of anything, so they must explain more.
    found = {
        grid: size
        for grid in ([*grids_in(changed), *filter(None, [usual])] if len(later) else ())
        if (size := _explained(changes, grid)) >= changed.sum() * 2 / grid.cell**2
        and misfit(pixels[0], grid) < 0.12 * pixels[0].size
    }
    if usual and found.get(usual, -1) >= 0.9 * max(found.values(), default=0):
        return usual
    return max((g for g, size in found.items() if size >= 0.7 * max(found.values())), default=None)


def grids_of(footage: Footage, pixels: Pixels) -> dict[int, Grid] | None:
    """Each level's grid. Where no cell changes, it is told from the first screen."""
    found = {n: _grid_of(pixels[f], footage.follows[f], None) for n, f in footage.frames.items()}
    if not any(found.values()):
        return None
    usual = Counter(filter(None, found.values())).most_common(1)[0][0]
    for level, own in footage.frames.items():
        if found[level] not in (None, usual):
            found[level] = _grid_of(pixels[own], footage.follows[own], usual)
    firsts = {level: footage.pixels[own[0]] for level, own in footage.frames.items()}
    return {level: own or likeliest_grid(firsts[level], usual) for level, own in found.items()}


def strays(pixels: Pixels, follows: Pixels, grid: Grid) -> Pixels:
    """The pixels that have changed while their cell did not."""
    changed = (pixels[1:] != pixels[:-1]) & (pixels[1:] >= 0) & (pixels[:-1] >= 0)
    changed = changed[follows[1:]]
    cell, left, top, columns, rows = grid
    is_part = _blocks(changed, grid).sum(axis=3) < _WHOLE * cell**2
    on_grid = changed[:, top : top + rows * cell, left : left + columns * cell]
    on_grid &= is_part.repeat(cell, axis=1).repeat(cell, axis=2)
    return np.asarray(changed.any(axis=0))
