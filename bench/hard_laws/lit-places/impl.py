import numpy as np


def f(grid: np.ndarray) -> list[tuple[int, int]]:
    return [(y, x) for y, x in np.ndindex(grid.shape[0], grid.shape[1]) if grid[y, x] != 0]
