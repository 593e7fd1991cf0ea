"""Small games to draft, in which the first screen does not give everything away."""

import numpy as np

from tests.draft.games import CELL, FLOOR, WALL, Budget, Lights, Maze, Tiles

ROOM = ("........ .P.#.... ...#.... .#...... ...##... ........ ........",)


class Outlasting(Lights):
    """The click's cross stays for five screens, and a reset does not take it away."""

    keys = (6, 1, 1)

    def reset(self):
        fresh = type(self)(0)
        fresh.mark, fresh.age = self.mark, self.age + 1
        return fresh

    def screen(self):
        age, self.age = self.age, 2 * (self.age >= 5)
        screen, self.age = super().screen(), age
        return screen


class Digging:
    """A click lifts a grey lid, or puts it back."""

    keys, levels = (6,), (None,)
    picture = np.array([[8, 11, 14, 8], [14, 9, 8, 11], [9, 9, 11, 14], [11, 8, 14, 9]])

    def __init__(self, level):
        self.is_open = np.zeros((4, 4), bool)

    def play(self, key, click):
        self.is_open[click[1] // 8, click[0] // 8] ^= True

    def screen(self):
        return np.where(self.is_open, self.picture, 2).repeat(8, axis=0).repeat(8, axis=1)


class Fog(Maze):
    """All is dark but what is within two cells of the player."""

    levels = ("#......# ...#.... .#.#..#. .#.P.... ...##... .#....#. ........",)

    def pieces(self):
        (x, y), cells = self.player, np.ndindex(8, 8)
        return {at: 4 for at in cells if max(abs(at[0] - x), abs(at[1] - y)) > 2} | super().pieces()


class Tides(Maze):
    """Behind a wall, one of three shapes shows, each for four moves."""

    levels = ("........ .P.#.... ...#.... ######## ........ ........ ........",)
    shapes = (((0, 4), (1, 4), (5, 6)), ((3, 5), (7, 4)), ((2, 6), (6, 5), (4, 4), (0, 6)))

    def pieces(self):
        return dict.fromkeys(self.shapes[self.moves // 4 % 3], 10) | super().pieces()


class Pitfalls(Maze):
    """Three cells that look like any other send the player back to its start."""

    levels = ROOM

    def move(self, key):
        super().move(key)
        self.player = (1, 1) if self.player in ((0, 2), (2, 4), (4, 1)) else self.player


class Combination(Tiles):
    """A click toggles a quarter of the board. One pattern wins, and nothing shows which."""

    def __init__(self, level):
        self.cells = np.full((8, 8), 8)
        self.cells[3::4] = self.cells[:, 3::4] = WALL

    def play(self, key, click):
        x, y = (n // CELL for n in click)
        if self.cells[y, x] != WALL:
            self.cells[y - y % 4 :, x - x % 4 :][:3, :3] ^= 8 ^ 11
        return "won" if self.cells[::4, ::4].tolist() == [[11, 8], [11, 11]] else None


class Refuelling(Budget):
    """A pink cell fills the bar again."""

    levels = ("........ .P.#.... ...#t... .#...... t..##... ........ ........",)

    def move(self, key):
        super().move(key)
        self.moves *= self.cells[self.player] != "t"


class Dowsing(Maze):
    """A lamp shows a number that each cell of the floor has."""

    levels = ("....#### .P..#### ....#### ....#### ######## ######## ########",)
    numbers = ((0, 2, 1, 0), (1, 0, 2, 2), (2, 2, 0, 1), (0, 1, 1, 2))

    def screen(self):
        screen = super().screen()
        screen[-2, 4:6] = (8, 11, 14)[self.numbers[self.player[1]][self.player[0]]]
        return screen


class Filling(Tiles):
    """A click toggles a cell, and a bar shows the share that are red."""

    def __init__(self, level):
        self.cells = np.full((8, 8), FLOOR)
        self.cells[-1] = WALL

    def click(self, x, y):
        self.cells[y, x] ^= (FLOOR ^ 8) * (y < 7)

    def screen(self):
        screen = super().screen()
        screen[-2, : 20 * (self.cells == 8).sum() // 56] = 11
        return screen


class Checkpoints(Maze):
    """Red sends the player back to the pink cell on which it last stood."""

    levels = ("x...t..x ...#.... tP.#.... .#....t. ...##... .x....x. ........",)
    home = (1, 2)

    def move(self, key):
        super().move(key)
        self.home = self.player if self.cells[self.player] == "t" else self.home
        self.player = self.home if self.cells[self.player] == "x" else self.player


class Tunnels(Maze):
    """The player goes under the pink cells."""

    levels = ("..ttt... .Pttt... ..t#t... .#ttt... ...##... ........ ........",)

    def pieces(self):
        return super().pieces() if self.cells[self.player] != "t" else {}


class Invisible(Maze):
    """The player is under its own trail, and so shows only until its first step."""

    levels = ROOM

    def move(self, key):
        old = self.player
        super().move(key)
        if self.player != old:
            self.cells |= {old: "o", self.player: "o"}

    def pieces(self):
        return {} if self.where("o") else super().pieces()
