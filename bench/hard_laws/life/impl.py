import numpy as np


def f(grid: np.ndarray) -> np.ndarray:
    alive = (grid != 0).astype(np.int64)
    around = np.zeros_like(alive)
    for dy in (-1, 0, 1):
        for dx in (-1, 0, 1):
            if dy != 0 or dx != 0:
                around += np.roll(np.roll(alive, dy, axis=0), dx, axis=1)
    return ((around == 3) | ((around == 2) & (alive == 1))).astype(np.int64)
