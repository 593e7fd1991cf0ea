import numpy as np


def law(f, grid: np.ndarray, y: int, x: int) -> bool:
    if grid.ndim != 2 or not (0 <= y < grid.shape[0] <= 64 and 0 <= x < grid.shape[1] <= 64):
        return True
    return bool(f(grid)[y, x + grid.shape[1]] == grid[y, x])
