from dataclasses import dataclass
from enum import Enum


@dataclass(frozen=True)
class Layout:
    rocks: frozenset[int]
    length: int


@dataclass(frozen=True)
class World:
    at: int
    slid: int


class Action(Enum):
    LEFT = -1
    RIGHT = 1


LAYOUTS = [Layout(frozenset({7}), 12)]


def start(layout):
    return World(3, 0)


def step(layout, w, action):
    at, slid, by = w.at, w.slid, action.value
    while 0 <= at + by < layout.length and at + by not in layout.rocks:
        at, slid = at + by, slid + 1
    return World(at, slid)


def on_ice(layout, w) -> bool:
    return 0 <= w.at < layout.length and w.at not in layout.rocks
