import numpy as np


def f(grid: np.ndarray, colours: list[int]) -> np.ndarray:
    out = grid.copy()
    for colour in colours:
        out[out == colour] = 0
    return out
