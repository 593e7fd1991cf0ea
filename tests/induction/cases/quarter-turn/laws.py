import numpy as np
from numpy.typing import NDArray


def law(f, point: NDArray[np.int8]) -> bool:
    return point.shape != (2,) or bool(f(point)[1] == point[0])
