import numpy as np


def f(grid: np.ndarray) -> np.ndarray:
    return np.flipud(grid)
