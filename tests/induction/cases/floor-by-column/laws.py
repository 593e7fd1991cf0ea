import numpy as np
from numpy.typing import NDArray


def law(f, grid: NDArray[np.int8], row: NDArray[np.int8]) -> bool:
    if grid.ndim != 2 or row.ndim != 1 or len(row) != grid.shape[1]:
        return True
    return bool((f(grid, row) >= grid).all())
