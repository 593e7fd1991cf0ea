from dataclasses import dataclass


@dataclass(frozen=True)
class Layout:
    workers: int


@dataclass(frozen=True)
class World:
    loads: tuple[int, ...]
    given: int


@dataclass(frozen=True)
class Action:
    cost: int


LAYOUTS = [Layout(3)]


def start(layout):
    return World((0,) * layout.workers, 0)


def step(layout, w, action):
    if action.cost < 0:
        return w
    least = 0
    for i in range(len(w.loads)):
        if w.loads[i] < w.loads[least]:
            least = i
    loads = list(w.loads)
    loads[least] += action.cost
    return World(tuple(loads), w.given + action.cost)


def all_given(layout, w) -> bool:
    return sum(w.loads) == w.given
