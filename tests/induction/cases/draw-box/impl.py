import numpy as np


def f(top: int, left: int, side: int) -> int:
    screen = np.zeros((64, 64), dtype=np.int8)
    screen[top : top + side, left : left + side] = 1
    return int(screen.max())
