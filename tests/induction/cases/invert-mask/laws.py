import numpy as np


def law(f, grid: np.ndarray) -> bool:
    return f(grid) == int((grid <= 0).sum())
