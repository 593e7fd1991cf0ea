import numpy as np


def f(row: np.ndarray) -> np.ndarray:
    return np.array([row, row[::-1]])
