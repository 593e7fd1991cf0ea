import numpy as np


def law(f, row: np.ndarray) -> bool:
    return row.ndim != 1 or len(row) > 64 or f(row).shape == (2, len(row))
