import numpy as np


def law(f, grid: np.ndarray) -> bool:
    out = f(grid)
    return bool(((out >= 0) & (out <= 9)).all())
