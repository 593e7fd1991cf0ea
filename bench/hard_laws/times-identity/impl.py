import numpy as np
from numpy.typing import NDArray


def f(grid: NDArray[np.int8]) -> np.ndarray:
    return grid @ np.eye(grid.shape[1], dtype=np.int8)
