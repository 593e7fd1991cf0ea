import numpy as np


def f(a: np.ndarray) -> bool:
    return bool((a > 3).any())
