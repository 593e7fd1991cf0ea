import numpy as np


def f(grid: np.ndarray) -> int:
    return int((~(grid > 0)).sum())
