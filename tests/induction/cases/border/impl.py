import numpy as np


def f(n: int) -> np.ndarray:
    grid = np.full((n, n), 5, dtype=np.int8)
    grid[1:-1, 1:-1] = 0
    return grid
