import numpy as np


def law(f, grid: np.ndarray) -> bool:
    if grid.ndim != 2 or grid.shape[0] > 64 or grid.shape[1] > 64:
        return True
    return np.array_equal(f(grid)[1], grid)
