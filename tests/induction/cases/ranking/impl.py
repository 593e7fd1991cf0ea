import numpy as np


def f(scores: np.ndarray) -> np.ndarray:
    return np.argsort(scores, kind="stable")
