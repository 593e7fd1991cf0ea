import numpy as np


def f(grid: np.ndarray) -> np.ndarray:
    out = np.empty_like(grid)
    out[...] = grid
    return out
