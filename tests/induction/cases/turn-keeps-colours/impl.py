import numpy as np


def f(grid: np.ndarray) -> np.ndarray:
    return np.rot90(grid).copy()
