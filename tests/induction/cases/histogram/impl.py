import numpy as np


def f(xs: list[int]) -> np.ndarray:
    counts = np.zeros(4, dtype=np.int64)
    for x in xs:
        counts[x % 4] += 1
    return counts
