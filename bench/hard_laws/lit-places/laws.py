import numpy as np


def law(f, grid: np.ndarray) -> bool:
    return grid.ndim != 2 or all(grid[y, x] != 0 for y, x in f(grid))
