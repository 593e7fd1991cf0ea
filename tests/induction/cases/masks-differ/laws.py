import numpy as np


def law(f, a: np.ndarray) -> bool:
    return f(a) != bool((a <= 3).all())
