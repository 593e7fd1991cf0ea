import numpy as np


def f(grid: np.ndarray) -> np.ndarray:
    steps = np.arange(len(grid))
    return grid[steps, steps]
