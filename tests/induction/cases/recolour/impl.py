import numpy as np


def f(grid: np.ndarray, old: int, new: int) -> np.ndarray:
    out = grid.copy()
    out[grid == old] = new
    return out
