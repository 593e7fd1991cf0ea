from dataclasses import dataclass


@dataclass(frozen=True)
class Layout:
    pass


@dataclass(frozen=True)
class World:
    value: int
    history: tuple[int, ...]


@dataclass(frozen=True)
class Add:
    n: int


@dataclass(frozen=True)
class Undo:
    times: int


Action = Add | Undo
LAYOUTS = [Layout()]


def start(layout):
    return World(0, ())


def undone(w: World, times: int) -> World:
    if times <= 0 or not w.history:
        return w
    return undone(World(w.value - w.history[-1], w.history[:-1]), times - 1)


def step(layout, w, action):
    if isinstance(action, Add):
        return World(w.value + action.n, (*w.history, action.n))
    return undone(w, action.times)


def replayed(layout, w) -> bool:
    return w.value == sum(w.history)
