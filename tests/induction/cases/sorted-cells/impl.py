import numpy as np


def f(xs: np.ndarray) -> np.ndarray:
    return np.sort(xs)
