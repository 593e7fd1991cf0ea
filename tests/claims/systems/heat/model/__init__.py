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
    heat: np.ndarray


def start(layout):
    return World(np.zeros((3, 3), dtype=np.int8))


def step(layout, w, action):
    heat = np.maximum(w.heat - 1, 0)
    if 0 <= action.y < 3:
        heat[action.y, :] = 9
    return World(heat)


def warm(layout, w) -> bool:
    return bool((w.heat >= 0).all() and (w.heat <= 9).all())
