import numpy as np
from numpy.typing import NDArray


def law(f, xs: NDArray[np.int8]) -> bool:
    if xs.ndim != 1 or (xs < 0).any():
        return True
    return int(f(xs).sum()) == len(xs)
