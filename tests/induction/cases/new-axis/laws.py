import numpy as np


def law(f, row: np.ndarray, i: int) -> bool:
    return row.ndim != 1 or not 0 <= i < len(row) <= 64 or bool(f(row)[i, 0] == row[i])
