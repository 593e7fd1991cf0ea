import numpy as np


def f(grid: np.ndarray) -> tuple[int, int]:
    y, x = np.unravel_index(grid.argmax(), grid.shape)
    return int(y), int(x)
