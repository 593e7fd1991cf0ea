import numpy as np


def f(grid: np.ndarray) -> int:
    lit = 0
    for y, x in np.ndindex(grid.shape[0], grid.shape[1]):
        if grid[y, x] != 0:
            lit += 1
    return lit
