import numpy as np


def f(grid: np.ndarray) -> np.ndarray:
    return np.where(grid > 9, 9, np.maximum(grid, 0))
