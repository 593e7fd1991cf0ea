import numpy as np


def law(f, grid: np.ndarray) -> bool:
    if grid.ndim != 2 or grid.size == 0:
        return True
    return bool(f(grid)[0, 0] == grid[-1, 0])
