import numpy as np


def f(row: np.ndarray, i: int, j: int) -> np.ndarray:
    out = row.copy()
    out[i] = row[j]
    out[j] = row[i]
    return out
