from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Layout:
    side: int


@dataclass(frozen=True)
class Action:
    y: int
    x: int


LAYOUTS = [Layout(4)]


@dataclass
class World:
    marks: np.ndarray
    placed: int


def start(layout):
    return World(np.zeros((layout.side, layout.side), dtype=np.int8), 0)


def step(layout, w, action):
    y, x = action.y, action.x
    if 0 <= y < layout.side and 0 <= x < layout.side and w.marks[y, x] == 0:
        w.marks[y, x] = 1
        w.placed += 1
    return w


def counted(layout, w) -> bool:
    return int(np.count_nonzero(w.marks)) == w.placed


def flags(layout, w) -> bool:
    return bool(((w.marks == 0) | (w.marks == 1)).all())
