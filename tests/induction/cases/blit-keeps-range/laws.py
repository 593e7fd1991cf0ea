import numpy as np
from numpy.typing import NDArray


def law(f, grid: NDArray[np.int8], sprite: NDArray[np.int8]) -> bool:
    if grid.shape != sprite.shape or not (grid >= 0).all():
        return True
    return bool((f(grid, sprite) >= 0).all())
