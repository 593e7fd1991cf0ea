import numpy as np


def f(n: int) -> np.ndarray:
    grid = np.zeros((n, n), dtype=np.int8)
    for i in range(n):
        grid[i, i] = 1
    return grid
