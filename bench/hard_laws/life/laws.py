import numpy as np


def law(f, grid: np.ndarray) -> bool:
    return grid.ndim != 2 or np.array_equal(f(grid.T), f(grid).T)
