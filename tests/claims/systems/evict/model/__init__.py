from dataclasses import dataclass


@dataclass(frozen=True)
class Layout:
    room: int


@dataclass
class World:
    sizes: list[int]
    used: int


@dataclass(frozen=True)
class Action:
    size: int


LAYOUTS = [Layout(20)]


def start(layout):
    return World([], 0)


def step(layout, w, action):
    if not 0 < action.size <= layout.room:
        return w
    while w.used + action.size > layout.room:
        w.used -= w.sizes.pop(0)
    w.sizes.append(action.size)
    w.used += action.size
    return w


def within(layout, w) -> bool:
    return w.used <= layout.room
