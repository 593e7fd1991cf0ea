import numpy as np
from numpy.typing import NDArray


def law(f, xs: NDArray[np.int8]) -> bool:
    return xs.ndim != 1 or len(xs) < 2 or bool(f(xs)[0] <= f(xs)[1])
