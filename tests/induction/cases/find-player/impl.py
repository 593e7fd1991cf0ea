import numpy as np


def f(grid: np.ndarray, colour: int) -> tuple[int, int] | None:
    h, w = grid.shape
    for y in range(h):
        for x in range(w):
            if grid[y, x] == colour:
                return y, x
    return None
