import numpy as np
from numpy.typing import NDArray


def f(xs: NDArray[np.int8]) -> np.ndarray:
    return np.cumsum(xs)
