import numpy as np


def law(f, grid: np.ndarray, colours: list[int]) -> bool:
    return f(grid, colours).shape == grid.shape
