import numpy as np


def f(grid: np.ndarray, colour: int) -> int:
    return int(np.count_nonzero(grid == colour))
