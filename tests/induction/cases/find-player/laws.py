import numpy as np
from numpy.typing import NDArray


def law(f, grid: NDArray[np.int8], colour: int) -> bool:
    if grid.ndim != 2:
        return True
    found = f(grid, colour)
    return found is None or bool(grid[found[0], found[1]] == colour)
