import numpy as np


def law(f, grid: np.ndarray) -> bool:
    return int(f(grid).sum()) == grid.size
