import numpy as np


def f(grid: np.ndarray, y: int, x: int, colour: int) -> np.ndarray:
    out = grid.copy()
    out[y, x] = colour
    return out
