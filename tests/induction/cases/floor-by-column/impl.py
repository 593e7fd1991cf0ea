import numpy as np
from numpy.typing import NDArray


def f(grid: NDArray[np.int8], row: NDArray[np.int8]) -> np.ndarray:
    return np.maximum(grid, row)
