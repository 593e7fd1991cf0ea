import numpy as np


def f(xs: np.ndarray) -> int:
    return int(np.sort(xs)[0])
