from dataclasses import dataclass
from enum import Enum


@dataclass(frozen=True)
class Layout:
    most: int


@dataclass(frozen=True)
class World:
    failures: int
    delay: int


class Action(Enum):
    FAIL = 1
    SUCCEED = 2


LAYOUTS = [Layout(64)]


def start(layout):
    return World(0, 1)


def doubled(times: int, most: int) -> int:
    return 1 if times <= 0 else min(most, 2 * doubled(times - 1, most))


def step(layout, w, action):
    failures = w.failures + 1 if action == Action.FAIL else 0
    return World(failures, doubled(failures, layout.most))


def in_range(layout, w) -> bool:
    return 1 <= w.delay <= layout.most
