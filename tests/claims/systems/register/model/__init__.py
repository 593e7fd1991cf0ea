from dataclasses import dataclass


@dataclass(frozen=True)
class Layout:
    first: int


@dataclass(frozen=True)
class World:
    values: dict[int, int]
    key: int
    value: int


@dataclass(frozen=True)
class Action:
    key: int
    value: int


LAYOUTS = [Layout(0)]


def start(layout):
    return World({layout.first: 0}, layout.first, 0)


def step(layout, w, action):
    if action.value < 0:
        return w
    return World({**w.values, action.key: action.value}, action.key, action.value)


def last_is_stored(layout, w) -> bool:
    return w.values[w.key] == w.value


def none_negative(layout, w) -> bool:
    return all(w.values[key] >= 0 for key in w.values)
