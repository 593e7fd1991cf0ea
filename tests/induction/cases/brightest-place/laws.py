import numpy as np


def law(f, grid: np.ndarray) -> bool:
    if grid.ndim != 2 or grid.size == 0:
        return True
    y, x = f(grid)
    return bool(grid[y, x] == grid.max())
