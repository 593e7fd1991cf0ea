import numpy as np


def f(grid: np.ndarray) -> np.ndarray:
    return np.tile(grid, (1, 2))
