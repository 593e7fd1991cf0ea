import numpy as np


def f(grid: np.ndarray) -> np.ndarray:
    out = np.empty_like(grid)
    out[:1] = grid[-1:]
    out[1:] = grid[:-1]
    return out
