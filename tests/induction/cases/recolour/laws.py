import numpy as np
from numpy.typing import NDArray


def law(f, grid: NDArray[np.int8], old: int, new: int) -> bool:
    if old == new or not 0 <= new < 16:
        return True
    return not (f(grid, old, new) == old).any()
