"""A bounded first-in, first-out queue of jobs. Each accepted job gets the next id."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Layout:
    capacity: int


@dataclass(frozen=True)
class World:
    jobs: tuple[int, ...]
    accepted: int
    done: int


@dataclass(frozen=True)
class Put:
    """Refused when the queue is full."""


@dataclass(frozen=True)
class Take:
    """Does nothing when the queue is empty."""


Action = Put | Take


def start(layout: Layout) -> World:
    return World((), 0, 0)


def step(layout: Layout, w: World, action: Action) -> World:
    if isinstance(action, Put):
        if len(w.jobs) >= layout.capacity:
            return w
        return World(w.jobs + (w.accepted,), w.accepted + 1, w.done)  # noqa: RUF005
    if not w.jobs:
        return w
    return World(w.jobs[1:], w.accepted, w.done + 1)


def bounded(layout: Layout, w: World) -> bool:
    return len(w.jobs) <= layout.capacity


def none_lost(layout: Layout, w: World) -> bool:
    return w.accepted == w.done + len(w.jobs)


def ids_issued(layout: Layout, w: World) -> bool:
    return all(job < w.accepted for job in w.jobs)


def in_order(layout: Layout, w: World) -> bool:
    return all(a < b for a, b in zip(w.jobs, w.jobs[1:]))  # noqa: B905


def not_overserved(layout: Layout, w: World) -> bool:
    return w.done <= w.accepted
