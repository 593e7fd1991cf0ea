import numpy as np


def f(points: list[tuple[int, int]]) -> int:
    grid = np.zeros((8, 8), dtype=np.int8)
    for y, x in points:
        if 0 <= y < 8 and 0 <= x < 8:
            grid[y, x] = 1
    return int(np.count_nonzero(grid))
