import numpy as np


def law(f, grid: np.ndarray) -> bool:
    return len(f(grid)) <= grid.size
