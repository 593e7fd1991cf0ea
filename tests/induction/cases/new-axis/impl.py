import numpy as np


def f(row: np.ndarray) -> np.ndarray:
    return np.expand_dims(row, 1)
