import numpy as np


def law(f, xs: np.ndarray) -> bool:
    return xs.ndim != 1 or len(xs) == 0 or f(xs) == int(xs.min())
