import numpy as np


def f(n: int) -> np.ndarray:
    ys, xs = np.indices((n, n))
    return (ys + xs) % 2
