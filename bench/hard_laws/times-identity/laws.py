import numpy as np
from numpy.typing import NDArray


def law(f, grid: NDArray[np.int8]) -> bool:
    if grid.ndim != 2 or grid.shape[0] > 64 or grid.shape[1] > 64:
        return True
    return np.array_equal(f(grid), grid)
