import numpy as np


def law(f, grid: np.ndarray, y: int, x: int, colour: int, i: int, j: int) -> bool:
    if grid.ndim != 2 or grid.dtype == bool or not 0 <= colour < 16:
        return True
    h, w = grid.shape
    if not (0 <= y < h and 0 <= x < w and 0 <= i < h and 0 <= j < w):
        return True
    out = f(grid, y, x, colour)
    return out.shape == grid.shape and int(out[i, j]) == (
        colour if (i, j) == (y, x) else int(grid[i, j])
    )
