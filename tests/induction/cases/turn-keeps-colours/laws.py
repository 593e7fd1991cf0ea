import numpy as np


def law(f, grid: np.ndarray) -> bool:
    if grid.ndim != 2 or not (grid <= 9).all():
        return True
    return bool((f(grid) <= 9).all())
