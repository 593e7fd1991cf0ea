import numpy as np


def f(ys: list[int]) -> int:
    grid = np.zeros((4, 4), dtype=np.int8)
    if ys and 0 <= ys[0] < 4:
        grid[ys[0], 1] = 3
    return grid.shape[0]
