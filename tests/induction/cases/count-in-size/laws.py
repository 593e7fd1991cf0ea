import numpy as np


def law(f, grid: np.ndarray, colour: int) -> bool:
    return 0 <= f(grid, colour) <= grid.size
