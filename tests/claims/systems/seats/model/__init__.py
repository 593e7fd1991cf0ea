from dataclasses import dataclass


@dataclass(frozen=True)
class Layout:
    seats: int


@dataclass(frozen=True)
class World:
    taken: frozenset[int]


@dataclass(frozen=True)
class Book:
    wish: int


@dataclass(frozen=True)
class Leave:
    seat: int


Action = Book | Leave
LAYOUTS = [Layout(40)]


def start(layout):
    return World(frozenset())


def step(layout, w, action):
    if isinstance(action, Leave):
        return World(w.taken - {action.seat})
    seat = max(0, action.wish)
    while seat < layout.seats and seat in w.taken:
        seat += 1
    return World(w.taken | {seat}) if seat < layout.seats else w


def in_hall(layout, w) -> bool:
    return all(0 <= s < layout.seats for s in w.taken)
