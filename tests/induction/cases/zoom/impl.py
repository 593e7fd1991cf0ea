import numpy as np
from numpy.typing import NDArray


def f(grid: NDArray[np.int8]) -> np.ndarray:
    return np.kron(grid, np.ones((2, 2), dtype=np.int8))
