import numpy as np


def law(f, grid: np.ndarray, i: int) -> bool:
    if grid.ndim != 2 or not 0 <= i < grid.shape[0] <= grid.shape[1]:
        return True
    return bool(f(grid)[i] == grid[i, i])
