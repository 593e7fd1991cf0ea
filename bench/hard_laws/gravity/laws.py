import numpy as np


def law(f, grid: np.ndarray) -> bool:
    return grid.ndim != 2 or np.count_nonzero(f(grid)) == np.count_nonzero(grid)
