from dataclasses import dataclass


@dataclass(frozen=True)
class Layout:
    pass


@dataclass
class World:
    votes: dict[str, int]
    cast: int
    spoiled: int


@dataclass(frozen=True)
class Action:
    box: tuple[str, ...]


LAYOUTS = [Layout()]


def start(layout):
    return World({}, 0, 0)


def step(layout, w, action):
    for name in action.box:
        w.cast += 1
        if not name:
            w.spoiled += 1
            continue
        w.votes[name] = w.votes.get(name, 0) + 1
    return w


def counted(layout, w) -> bool:
    return sum(w.votes.values()) + w.spoiled == w.cast
