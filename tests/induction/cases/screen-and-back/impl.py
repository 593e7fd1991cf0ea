import numpy as np
from numpy.typing import NDArray

from extract import Screen, to_numpy


def f(grid: NDArray[np.int8]) -> np.ndarray:
    return to_numpy(Screen.from_rows(grid))
