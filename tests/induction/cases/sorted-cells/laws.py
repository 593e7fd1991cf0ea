import numpy as np


def law(f, xs: np.ndarray) -> bool:
    if xs.ndim != 1:
        return True
    out = f(xs)
    return all(out[i] <= out[i + 1] for i in range(len(xs) - 1))
