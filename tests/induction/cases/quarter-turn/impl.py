import numpy as np
from numpy.typing import NDArray


def f(point: NDArray[np.int8]) -> np.ndarray:
    return np.array([[0, -1], [1, 0]]) @ point
