import numpy as np


def law(f, row: np.ndarray[tuple[int], np.dtype[np.int8]], i: int, j: int) -> bool:
    if not (0 <= i < len(row) and 0 <= j < len(row)):
        return True
    return int(f(row, i, j).sum()) == int(row.sum())
