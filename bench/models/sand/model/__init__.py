"""Grains are poured into a tray of 48 by 48 cells. A pile of four topples onto its neighbours."""

from dataclasses import dataclass, field

SIDE = 48


@dataclass(frozen=True)
class Action:
    x: int
    y: int
    grains: int


@dataclass
class World:
    piles: list[list[int]] = field(default_factory=lambda: [[0] * SIDE for _ in range(SIDE)])
    topplings: int = 0


def start(layout):
    return World()


def step(layout, w, action):
    w.piles[action.y][action.x] += action.grains
    unstable = [(action.x, action.y)]
    while unstable:
        x, y = unstable.pop()
        if w.piles[y][x] < 4:
            continue
        share, w.piles[y][x] = divmod(w.piles[y][x], 4)
        w.topplings += 1
        for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1)):
            if 0 <= x + dx < SIDE and 0 <= y + dy < SIDE:
                w.piles[y + dy][x + dx] += share
                unstable.append((x + dx, y + dy))
    return w


def random_action(rng):
    return Action(rng.randrange(SIDE), rng.randrange(SIDE), rng.randint(20, 50))
