"""Small games to draft, in which a plainer account comes close and is wrong."""

import numpy as np

from tests.draft.games import CELL, FLOOR, STEPS, WALL, Flashing, Maze, Tiles
from tests.draft.secrets import ROOM, Outlasting


class Weighted(Maze):
    """After each step the player sinks by one cell. A pink cell takes it back to the top."""

    levels = ("...P.... ........ .#...##. ........ ...#.... ........ tt.ttt.t",)

    def move(self, key):
        if self.is_free(self.ahead(key)):
            super().move(key)
            super().move(2)
        self.player = (3, 0) if self.cells[self.player] == "t" else self.player


class Circling(Maze):
    """A guard makes its round, and turns where nothing is in its way."""

    levels = ("........ .P.#.... ######## ........ ........ ........ ........",)
    route = ((2, 4), (3, 4), (4, 4), (4, 5), (5, 5), (4, 5), (3, 5), (2, 5))

    def pieces(self):
        return {self.route[self.steps % 8]: 6} | super().pieces()

    steps = 0

    def move(self, key):
        self.steps += self.is_free(self.ahead(key))
        super().move(key)


class Straying(Maze):
    """Nothing stops the player at the edge of the screen."""

    levels = ("........ ........ ........ ..P..... ........ ........ ........ ........",)

    def is_free(self, at):
        return True

    def play(self, key, click):
        self.move(key)

    def pieces(self):
        return super().pieces() if self.player in self.cells else {}


class Quota(Maze):
    """Each level has its own number of coins that opens the door."""

    levels = ("ooo#.... oP.dG... ooo#.... ######## ######## ######## ########",) * 4

    def __init__(self, level):
        super().__init__(level)
        self.left = (4, 2, 5, 3)[level]

    def move(self, key):
        super().move(key)
        if self.cells[self.player] == "o":
            self.cells[self.player], self.left = "t", self.left - 1
            self.cells |= dict.fromkeys(self.where("d") * (not self.left), ".")


class Slowing(Maze):
    """A bar shows a third of the moves that are left, as far as it reaches."""

    levels = ROOM

    def screen(self):
        screen = super().screen()
        screen[-1, : min(16, (73 - self.moves) // 3)] = 11
        return screen


class Pointing(Flashing):
    """A lamp tells by its colour which step was just blocked."""

    levels, blocked = ROOM, 0

    def move(self, key):
        self.blocked = 0 if self.is_free(self.ahead(key)) else key
        super().move(key)

    def screen(self):
        screen = Maze.screen(self)
        screen[-2, 4:6] = (WALL, 14, 8, 0, 11)[self.blocked]
        return screen


class Remembering(Outlasting):
    """A lamp takes the colour of a clicked cell, and a reset leaves it."""

    lamp = 0

    def reset(self):
        fresh = super().reset()
        fresh.lamp = self.lamp
        return fresh

    def play(self, key, click):
        if key == 6:
            self.lamp = int(self.lit[click[1] // 8, click[0] // 8])
        super().play(key, click)

    def screen(self):
        screen = super().screen()
        screen[-2, 4:6] = (7, 14)[self.lamp]
        return screen


class Pointer(Tiles):
    """The arrows move a dot over the cells, and interact recolours the one under it."""

    keys, at = (1, 2, 3, 4, 5), (2, 2)

    def play(self, key, click):
        if key == 5:
            self.click(*self.at)
        else:
            self.at = tuple(np.clip(np.add(self.at, STEPS[key]), 0, 7))

    def click(self, x, y):
        self.cells[y, x] = {FLOOR: 8, 8: 11, 11: FLOOR}[self.cells[y, x]]

    def screen(self):
        screen, (x, y) = super().screen(), (CELL * n + 1 for n in self.at)
        screen[y : y + 2, x : x + 2] = 0
        return screen


class Dashing(Maze):
    """Interact takes the last step twice more."""

    keys, levels, last = (1, 2, 3, 4, 5), ROOM, 5

    def move(self, key):
        self.last = self.last if key == 5 else key
        for _ in range(1 + (key == 5)):
            super().move(self.last)
