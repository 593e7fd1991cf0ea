import numpy as np


def f(n: int, y: int) -> np.ndarray:
    grid = np.zeros((n, n), dtype=np.int8)
    for x in range(n):
        grid[y, x] = 7
    return grid
