import numpy as np


def law(f, scores: np.ndarray) -> bool:
    if scores.ndim != 1 or len(scores) < 2:
        return True
    order = f(scores)
    return bool(scores[order[0]] <= scores[order[1]])
