import numpy as np
from numpy.typing import NDArray


def law(f, grid: NDArray[np.int8], y: int, x: int) -> bool:
    if grid.ndim != 2 or not (0 <= y < grid.shape[0] <= 64 and 0 <= x < grid.shape[1] <= 64):
        return True
    return bool(f(grid)[2 * y + 1, 2 * x] == grid[y, x])
