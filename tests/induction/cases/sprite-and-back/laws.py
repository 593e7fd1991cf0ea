import numpy as np
from numpy.typing import NDArray


def law(f, grid: NDArray[np.int8]) -> bool:
    if grid.ndim != 2 or not (0 < grid.shape[0] <= 64 and 0 < grid.shape[1] <= 64):
        return True
    return bool((grid < -1).any() or (grid > 15).any()) or np.array_equal(f(grid), grid)
