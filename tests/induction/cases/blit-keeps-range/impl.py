import numpy as np


def f(grid: np.ndarray, sprite: np.ndarray) -> np.ndarray:
    out = grid.copy()
    out[sprite >= 0] = sprite[sprite >= 0]
    return out
