import numpy as np


def law(f, grid: np.ndarray) -> bool:
    return grid.ndim != 2 or f(grid) >= 0
