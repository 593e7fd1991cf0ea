"""The cell grid: the one that tells the first screen and the changes in the fewest words."""

from collections import Counter

import numpy as np

from ..footage import Footage
from ..library.looking import Pixels, cells_of, grids_in, misfit
from ..library.mechanics import Grid
from .areas import commonest, spaced

# A cell changes as a whole if so much of it does: a gauge may lie over the rest.
_WHOLE = 0.6
# What it costs to name a cell, where a pixel costs 1.
_CELL = 2
_LARGE = 6


def _blocks(images: Pixels, grid: Grid) -> Pixels:
    """Indexed by image, row, column and the cell's pixel."""
    cell, left, top, columns, rows = grid
    part = images[:, top : top + rows * cell, left : left + columns * cell]
    split = part.reshape(-1, rows, cell, columns, cell).swapaxes(2, 3)
    return split.reshape(-1, rows, columns, cell * cell)


def _saved(changes: Pixels, grid: Grid) -> int:
    """By naming whole cells, and then their pixels that differ. `changes` has 0 for none."""
    blocks = _blocks(changes, grid)
    blocks = blocks[2 * (blocks > 0).sum(axis=3) > grid.cell**2]
    alike = (blocks == np.sort(blocks, axis=1)[:, grid.cell**2 // 2, None]).sum(axis=1)
    # A large cell may have a line or a mark over it, which costs the same on any grid.
    others = (grid.cell**2 - alike) * (1 if grid.cell < 4 else 0.4)
    return int((alike - others - _CELL).clip(0).sum())


def border_of(pixels: Pixels, grid: Grid) -> int:
    outside = pixels.copy()
    cell, left, top, columns, rows = grid
    outside[top : top + rows * cell, left : left + columns * cell] = -1
    return commonest(outside, otherwise=-1)


def _savings(pixels: Pixels, follows: Pixels) -> tuple[dict[Grid, int], bool]:
    """For the grids that may be this level's; and whether the best is to be trusted."""
    later = np.flatnonzero(follows)
    differs = (pixels[later] != pixels[later - 1]) & (pixels[later] >= 0) & (pixels[later - 1] >= 0)
    # A gauge may change in every move, and the cells only in a few.
    sizes = differs.sum(axis=(1, 2))
    chosen = np.union1d(spaced(np.flatnonzero(sizes), 40), np.argsort(-sizes, kind="stable")[:15])
    later, changed, first = later[chosen], differs[chosen], pixels[0]
    changes = np.where(changed, pixels[later - 1].astype(np.int16) * 16 + pixels[later], 0)
    things = np.where(np.isin(first, (commonest(first), first[0, -1])), 0, first + 1)[None]
    grids = dict.fromkeys([*grids_in(first), *(grids_in(changed) if len(later) else ())])
    moving = {g: _saved(changes, g) for g in grids if misfit(first, g) < 0.12 * first.size}
    found = {grid: saved + _saved(things, grid) for grid, saved in moving.items()}
    # A coarser grid must not leave cells of the best one unexplained.
    if (finest := max(found, key=found.__getitem__, default=None)) is not None:
        most = misfit(first, finest) + 1.5 * finest.cell**2
        found = {
            g: n for g, n in found.items() if g.cell <= finest.cell or misfit(first, g) <= most
        }
    # Things may line up as if on a coarser grid than the one on which they change.
    if any(saved >= grid.cell**2 > 9 for grid, saved in moving.items()):
        found = {g: saved for g, saved in found.items() if 2 * moving[g] >= max(moving.values())}
    if (best := _coarsest(found)) is None:
        return found, False
    # Small cells fit some of anything, so they must explain more.
    is_plain = best.cell > 3 and found[best] > max(best.cell**2, misfit(first, best))
    return found, is_plain or moving[best] > changed.sum() / best.cell**2 / 2


def _coarsest(savings: dict[Grid, int]) -> Grid | None:
    """Nearly as good as the best, and made of its cells: any large cell half fits a larger one."""
    if not savings:
        return None
    best = max(savings, key=savings.__getitem__)
    good = [
        grid
        for grid, saved in savings.items()
        if saved >= 0.8 * savings[best] and (grid.cell % best.cell == 0 or best.cell < _LARGE)
    ]
    return max(good, key=lambda grid: (grid.cell, savings[grid]))


def _trimmed(pixels: Pixels, grid: Grid) -> Grid:
    """Without a plain margin that leaves the rest in the middle. Gauges may lie on that."""
    cell, left, top, columns, rows = grid
    is_margin = cells_of(pixels, grid, np.zeros(pixels.shape, bool)) == pixels[len(pixels) // 2, 0]
    if is_margin.mean() < 0.05:
        is_margin = cells_of(pixels, grid, np.zeros(pixels.shape, bool)) == pixels[0, -1]
    across, down = (int((is_margin.mean(axis=n) > 0.6).argmin()) for n in (0, 1))
    inner = is_margin[down : rows - down, across : columns - across]
    is_plain = is_margin.sum() - inner.sum() >= 0.85 * (is_margin.size - inner.size)
    if max(across, down) < 2 or not inner.size or inner.mean() > 0.02 or not is_plain:
        return grid
    return Grid(cell, left + across * cell, top + down * cell, *inner.shape[::-1])


def grids_of(footage: Footage, pixels: Pixels) -> dict[int, Grid] | None:
    """Each level's grid: the usual one, unless another is clearly better."""
    found = {n: _savings(pixels[own], footage.follows[own]) for n, own in footage.frames.items()}
    bests = {n: best for n, (own, _) in found.items() if (best := _coarsest(own))}
    if not (sure := [bests[level] for level, (_, is_seen) in found.items() if is_seen]):
        return None
    usual, grids = Counter(sure).most_common(1)[0][0], {}
    for level, (own, _) in found.items():
        is_usual = not own or own.get(usual, -1) >= 0.9 * own[bests[level]]
        first = footage.pixels[footage.frames[level][0]]
        grids[level] = _trimmed(first, usual if is_usual else bests[level])
    return grids


def strays(pixels: Pixels, follows: Pixels, grid: Grid) -> Pixels:
    """The pixels that have changed while their cell did not."""
    is_unknown = ((pixels[1:] < 0) | (pixels[:-1] < 0))[follows[1:]]
    changed = (pixels[1:] != pixels[:-1])[follows[1:]] & ~is_unknown
    cell, left, top, columns, rows = grid
    is_part = _blocks(changed | is_unknown, grid).sum(axis=3) < _WHOLE * cell**2
    on_grid = changed[:, top : top + rows * cell, left : left + columns * cell]
    on_grid &= is_part.repeat(cell, axis=1).repeat(cell, axis=2)
    return np.asarray(changed.any(axis=0))
