import numpy as np


def law(f, grid: np.ndarray, y: int, x: int) -> bool:
    if grid.ndim != 2 or not (0 <= x < y < grid.shape[0] and x < grid.shape[1]):
        return True
    return bool(f(grid)[y, x] == 0)
