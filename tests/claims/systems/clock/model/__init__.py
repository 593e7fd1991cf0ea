from dataclasses import dataclass


@dataclass(frozen=True)
class Layout:
    pass


@dataclass(frozen=True)
class World:
    hours: int
    minutes: int
    total: int


@dataclass(frozen=True)
class Action:
    waits: tuple[int, ...]


LAYOUTS = [Layout()]


def start(layout):
    return World(0, 0, 0)


def step(layout, w, action):
    hours, minutes, total = w.hours, w.minutes, w.total
    for wait in action.waits:
        if wait < 0:
            return w
        minutes += wait
        total += wait
        while minutes >= 60:
            minutes -= 60
            hours += 1
    return World(hours, minutes, total)


def agrees(layout, w) -> bool:
    return 60 * w.hours + w.minutes == w.total


def on_dial(layout, w) -> bool:
    return 0 <= w.minutes < 60
