"""A hunter takes the shortest way to the player, through a maze of 12 by 12 cells."""

from collections import deque
from dataclasses import dataclass
from typing import NamedTuple


class Cell(NamedTuple):
    x: int
    y: int


WALLS = frozenset(
    Cell(x, y)
    for x in range(12)
    for y in range(12)
    if x in (0, 11) or y in (0, 11) or (x % 3 == 0 and (y + x) % 5 > 1)
)
WAYS = [Cell(1, 0), Cell(-1, 0), Cell(0, 1), Cell(0, -1)]


@dataclass(frozen=True)
class Action:
    way: int


@dataclass(frozen=True)
class World:
    player: Cell
    hunter: Cell
    caught: int


def start(layout):
    return World(Cell(1, 1), Cell(10, 10), 0)


def first_step(hunter, player):
    came_from, frontier = {player: player}, deque([player])
    while frontier and hunter not in came_from:
        here = frontier.popleft()
        for way in WAYS:
            there = Cell(here.x + way.x, here.y + way.y)
            if there not in came_from and there not in WALLS:
                came_from[there] = here
                frontier.append(there)
    return came_from.get(hunter, hunter)


def step(layout, w, action):
    way = WAYS[action.way]
    player = Cell(w.player.x + way.x, w.player.y + way.y)
    if player in WALLS:
        player = w.player
    hunter = first_step(w.hunter, player)
    if hunter == player:
        return World(player, Cell(10, 10), w.caught + 1)
    return World(player, hunter, w.caught)


def random_action(rng):
    return Action(rng.randrange(4))
