from dataclasses import dataclass


@dataclass(frozen=True)
class Layout:
    base: int


@dataclass(frozen=True)
class World:
    level: int
    xp: int


@dataclass(frozen=True)
class Action:
    gain: int


LAYOUTS = [Layout(10), Layout(25)]


def start(layout):
    return World(1, 0)


def step(layout, w, action):
    level, xp = w.level, w.xp + max(0, action.gain)
    while xp >= layout.base + level:
        xp -= layout.base + level
        level += 1
    return World(level, xp)


def below_next(layout, w) -> bool:
    return 0 <= w.xp < layout.base + w.level


def novice(layout, w) -> bool:
    return w.level < 30
