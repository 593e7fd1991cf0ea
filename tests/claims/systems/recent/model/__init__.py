from collections import deque
from dataclasses import dataclass


@dataclass(frozen=True)
class Layout:
    top: int


@dataclass
class World:
    recent: deque[int]
    last: int


@dataclass(frozen=True)
class Action:
    reading: int


LAYOUTS = [Layout(9)]


def start(layout):
    return World(deque(maxlen=2), 0)


def step(layout, w, action):
    if 0 <= action.reading <= layout.top:
        w.recent.append(action.reading)
        w.last = action.reading
    return w


def short(layout, w) -> bool:
    return len(w.recent) <= 2


def ends_with_last(layout, w) -> bool:
    return not w.recent or w.recent[-1] == w.last
