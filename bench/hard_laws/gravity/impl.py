import numpy as np


def f(grid: np.ndarray) -> np.ndarray:
    out = grid.copy()
    for x in range(out.shape[1]):
        floor = out.shape[0] - 1
        for y in range(out.shape[0] - 1, -1, -1):
            if out[y, x] != 0:
                tile = out[y, x]
                out[y, x] = 0
                out[floor, x] = tile
                floor -= 1
    return out
