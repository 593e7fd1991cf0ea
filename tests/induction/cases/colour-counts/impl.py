import numpy as np


def f(grid: np.ndarray) -> np.ndarray:
    _, counts = np.unique(grid, return_counts=True)
    return counts
