"""Flood a board of 14 by 14 tiles from its corner: each move gives the flooded region a colour."""

from collections import deque
from dataclasses import dataclass

SIDE, COLOURS = 14, 3


@dataclass(frozen=True)
class Action:
    colour: int


@dataclass
class World:
    tiles: list[list[int]]
    flooded: int


def start(layout):
    tiles = [
        [(7 * x * x + 11 * y + x * y) % 13 % COLOURS for x in range(SIDE)] for y in range(SIDE)
    ]
    return World(tiles, 0)


def neighbours(x, y):
    for nx, ny in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
        if 0 <= nx < SIDE and 0 <= ny < SIDE:
            yield nx, ny


def region(tiles):
    seen, queue = {(0, 0)}, deque([(0, 0)])
    while queue:
        for x, y in neighbours(*queue.popleft()):
            if (x, y) not in seen and tiles[y][x] == tiles[0][0]:
                seen.add((x, y))
                queue.append((x, y))
    return seen


def step(layout, w, action):
    cells = region(w.tiles)
    for x, y in sorted(cells):
        w.tiles[y][x] = action.colour
    w.flooded = len(cells)
    return w


def random_action(rng):
    return Action(rng.randrange(COLOURS))
