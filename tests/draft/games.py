"""Small games to draft, each with one mechanic. They share no code with the drafts."""

import json
import random

import numpy as np

FLOOR, WALL, PLAYER, GOAL = 5, 3, 9, 14
COLOURS = {".": FLOOR, "P": FLOOR, "#": WALL, "G": GOAL, "o": 11, "c": 12, "d": 13, "t": 7, "x": 8}
STEPS = {1: (0, -1), 2: (0, 1), 3: (-1, 0), 4: (1, 0)}
CELL, SIDE = 4, 32


class Maze:
    """Walls block, green wins and red loses. The last row of cells is left to gauges."""

    keys = (1, 2, 3, 4)
    levels = (
        "...#.... .P.#.... ...x.... .#.G.... ...##... ........ ........",
        "........ ..#..x.. ..#.P... ..###... .....G.. ........ ........",
    )

    def __init__(self, level):
        rows = self.levels[level].split()
        self.cells = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
        self.player, self.moves = self.where("P")[0], 0

    def where(self, mark):
        return [at for at, one in self.cells.items() if one == mark]

    def is_free(self, at):
        return self.cells.get(at, "#") not in "#d"

    def ahead(self, key, times=1):
        dx, dy = STEPS.get(key, (0, 0))
        return self.player[0] + dx * times, self.player[1] + dy * times

    def move(self, key):
        if self.is_free(self.ahead(key)):
            self.player = self.ahead(key)

    def play(self, key, click):
        """Gives "won", "lost" or None."""
        self.moves += 1
        self.move(key)
        return {"G": "won", "x": "lost"}.get(self.cells[self.player])

    def pieces(self):
        return {self.player: PLAYER}

    def screen(self):
        cells = np.full((8, 8), WALL)
        for (x, y), colour in (
            {a: COLOURS[m] for a, m in self.cells.items()} | self.pieces()
        ).items():
            cells[y, x] = colour
        return cells.repeat(CELL, axis=0).repeat(CELL, axis=1)


class Budget(Maze):
    """A bar of 32 pixels shows what is left of 45 moves."""

    levels = ("........ .P.#.... ...#.... .#...... ...##... ........ ........",)

    def play(self, key, click):
        return super().play(key, click) or ("lost" if self.moves == 45 else None)

    def screen(self):
        screen = super().screen()
        screen[-1, : round(SIDE * (45 - self.moves) / 45)] = 11
        return screen


class Collecting(Maze):
    """Coins are counted on a bar, and the last opens a door."""

    levels = ("..o.#... .Po.#... o...d... ....#..G ######## ######## ########",)

    def move(self, key):
        super().move(key)
        if self.cells[self.player] == "o":
            self.cells[self.player] = "."
            self.cells |= dict.fromkeys(self.where("d") * (not self.where("o")), ".")

    def screen(self):
        screen = super().screen()
        screen[-2, 1 : 1 + 2 * len(self.where("o")) : 2] = 11
        return screen


class Crates(Maze):
    levels = ("........ ..c..#.. .cP.c... ...c.... ..#..c.. ........ ........",)

    def move(self, key):
        ahead, behind = self.ahead(key), self.ahead(key, 2)
        if self.cells.get(ahead) == "c":
            if self.cells.get(behind, "#") in "#c":
                return
            self.cells |= {ahead: ".", behind: "c"}
        super().move(key)


class OneCrate(Crates):
    levels = ("######## #.....## #.Pc..## #.....## #...#.## ######## ########",)


class Ice(Maze):
    levels = ("...#.... .P....#. #....... ....#... .#.....# ...#.... ......#.",)

    def move(self, key):
        for _ in range(8):
            super().move(key)


class Portals(Maze):
    levels = ("...#.... .P.#..t. .t.#.... ...#.... ######## ######## ########",)

    def move(self, key):
        old = self.player
        super().move(key)
        if self.player != old and self.cells[self.player] == "t":
            (self.player,) = set(self.where("t")) - {self.player}


class Patrol(Maze):
    """A guard walks to and fro in the bottom row."""

    levels = ("........ .P.#.... ...#.... .#...... ........ ######## #......#",)
    guard, way = 2, 1

    def move(self, key):
        super().move(key)
        self.way *= 1 if self.is_free((self.guard + self.way, 6)) else -1
        self.guard += self.way

    def pieces(self):
        return {(self.guard, 6): 6} | super().pieces()


class Following(Maze):
    """A dog steps where the player was."""

    levels = ("........ .P.#.... ...#.... .#...... ...##... ........ ........",)
    dog = (0, 1)

    def move(self, key):
        old = self.player
        if self.ahead(key) != self.dog:
            super().move(key)
        self.dog = old if self.player != old else self.dog

    def pieces(self):
        return {self.dog: 6} | super().pieces()


class Gates(Maze):
    """Interact opens and shuts the gates, and turns the player white while they are open."""

    keys = (1, 2, 3, 4, 5)
    levels = ("..#..... .Pd..... ..#..... ..d..... ..#..... ######## ########",)
    is_open = False

    def move(self, key):
        gates = ((2, 1), (2, 3))
        if key == 5 and self.player not in gates:
            self.is_open = not self.is_open
            self.cells |= dict.fromkeys(gates, "." if self.is_open else "d")
        super().move(key)

    def pieces(self):
        return {self.player: 0 if self.is_open else PLAYER}


class Lights:
    """A click toggles a light and its neighbours, and leaves a cross for two screens."""

    keys, levels = (6, 6, 1), (None,)

    def __init__(self, level):
        self.lit, self.mark, self.age = np.eye(4, dtype=bool), None, 9

    def play(self, key, click):
        self.age += 1
        if key == 6:
            self.mark, self.age = click, 0
            ys, xs = np.indices(self.lit.shape)
            self.lit ^= abs(xs - click[0] // 8) + abs(ys - click[1] // 8) <= 1

    def screen(self):
        screen = np.where(self.lit, 11, FLOOR).repeat(8, axis=0).repeat(8, axis=1)
        if self.age < 2:
            ys, xs = np.indices(screen.shape)
            screen[abs(xs - self.mark[0]) + abs(ys - self.mark[1]) <= 1] = 8
        return screen


class Framed(Lights):
    """A strip lies over the cells, and over the click's cross."""

    def screen(self):
        screen = super().screen()
        screen[11:13, 2:30] = 7
        return screen


class Copying:
    """A click toggles one of the four cells on the left. It is won when they copy the right."""

    keys, levels = (6,), (None,)

    def __init__(self, level):
        self.cells = np.array([[2, 2, 2, 11], [2, 2, 11, 11], [WALL] * 4, [WALL] * 4])

    def play(self, key, click):
        if max(click) < 16:
            self.cells[click[1] // 8, click[0] // 8] ^= 2 ^ 11
        return "won" if (self.cells[:2, :2] == self.cells[:2, 2:]).all() else None

    def screen(self):
        return self.cells.repeat(8, axis=0).repeat(8, axis=1)


class Undoing(Maze):
    keys, trail = (1, 2, 3, 4, 7), ()

    def move(self, key):
        old = self.player
        super().move(key)
        if key == 7 and self.trail:
            *self.trail, self.player = self.trail
        elif self.player != old:
            self.trail = [*self.trail, old]


class Flashing(Maze):
    """A lamp is lit for three screens after a step is blocked."""

    lit = 0

    def move(self, key):
        self.lit = max(0, self.lit - 1) if self.is_free(self.ahead(key)) else 3
        super().move(key)

    def screen(self):
        screen = super().screen()
        screen[-2, 4:6] = 8 if self.lit else WALL
        return screen


class Noisy(Maze):
    """One pixel flickers at random, which no program explains."""

    chance = random.Random(0)

    def screen(self):
        screen = super().screen()
        screen[-1, 0] = self.chance.choice((0, 8))
        return screen


class Lingering(Flashing):
    """The lamp outlasts a reset, which a draft does not foresee."""

    def __init__(self, level):
        super().__init__(level)
        self.lit = 2 * Lingering.was_played
        Lingering.was_played = True

    was_played = False


class Drunk(Maze):
    """One step in ten goes astray, and a bar counts down."""

    chance = random.Random(0)

    def move(self, key):
        super().move(self.chance.choice(self.keys) if self.chance.random() < 0.1 else key)

    def screen(self):
        screen = super().screen()
        screen[-1, : max(0, SIDE - self.moves)] = 11
        return screen


class Switches:
    """Clicks cycle six tiles through three colours."""

    keys, levels = (6,), (None,)
    boxes = tuple((2 + 11 * x, 3 + 13 * y) for y in range(2) for x in range(3))

    def __init__(self, level):
        self.colours = [8] * 6

    def play(self, key, click):
        for n, (x, y) in enumerate(self.boxes):
            if 0 <= click[0] - x < 7 and 0 <= click[1] - y < 9:
                self.colours[n] = {8: 11, 11: GOAL, GOAL: 8}[self.colours[n]]

    def screen(self):
        screen = np.full((SIDE, SIDE), FLOOR)
        for (x, y), colour in zip(self.boxes, self.colours, strict=True):
            screen[y : y + 9, x : x + 7] = colour
        return screen


class Reversing(Maze):
    """A pink cell reverses the keys, and nothing shows that."""

    levels = ("........ .P.#.t.. ...#.... .#t..... ...##... .t....t. ........",)
    is_reversed = False

    def move(self, key):
        old = self.player
        super().move({1: 2, 2: 1, 3: 4, 4: 3}[key] if self.is_reversed else key)
        self.is_reversed ^= self.player != old and self.cells[self.player] == "t"


class Linked(Maze):
    """Two pairs of portals look alike."""

    levels = ("...#t... .Pt#.... t..#..t. ######## ######## ######## ########",)

    def move(self, key):
        old, links = self.player, {(2, 1): (6, 2), (0, 2): (4, 0)}
        super().move(key)
        links |= {to: at for at, to in links.items()}
        self.player = links.get(self.player, self.player) if self.player != old else old


class Stamping(Maze):
    """Interact lays or lifts a coin under the player, who hides it. A bar counts down."""

    keys = (1, 2, 3, 4, 5)
    levels = ("....#### .P..#### ....#### ######## ######## ######## ########",)

    def move(self, key):
        super().move(key)
        if key == 5:
            self.cells[self.player] = "." if self.cells[self.player] == "o" else "o"

    def screen(self):
        screen = super().screen()
        screen[-2, 1 : 15 - len(self.where("o"))] = 8
        return screen


class Sparking(Maze):
    """A blocked step leaves a spark on the player, for two screens."""

    spark, age = None, 9

    def move(self, key):
        self.age += 1
        if not self.is_free(self.ahead(key)):
            self.spark, self.age = self.player, 0
        super().move(key)

    def screen(self):
        screen = super().screen()
        if self.age < 2:
            x, y = (CELL * n + 2 for n in self.spark)
            screen[y, x - 1 : x + 1] = screen[y - 1, x] = 0
        return screen


class Tiles:
    """A board of coloured cells, on which a click does something."""

    keys, levels = (6,), (None,)

    def __init__(self, level):
        self.cells = np.array(random.Random(3).choices((FLOOR, 8, 11), k=64)).reshape(8, 8)

    def play(self, key, click):
        self.click(click[0] // CELL, click[1] // CELL)

    def screen(self):
        return self.cells.repeat(CELL, axis=0).repeat(CELL, axis=1)


class Swapping(Tiles):
    """Every second click swaps its cell with that of the click before."""

    first = None

    def click(self, x, y):
        if self.first:
            self.cells[y, x], self.cells[self.first] = self.cells[self.first], self.cells[y, x]
        self.first = None if self.first else (y, x)


class Choosing(Swapping):
    """Only a coloured cell can be the first, and it has a white corner until the second."""

    keys = (1, 6)

    def play(self, key, click):
        if key == 6 and (self.first or self.cells[click[1] // CELL, click[0] // CELL] != FLOOR):
            super().play(key, click)

    def screen(self):
        screen = super().screen()
        if self.first:
            y, x = (CELL * n for n in self.first)
            screen[y, x : x + 2] = screen[y + 1, x] = 0
        return screen


class Herding(Tiles):
    """The arrows move all the red cells that have room."""

    keys = (1, 2, 3, 4)

    def __init__(self, level):
        super().__init__(level)
        self.cells[:, ::2] = FLOOR

    def play(self, key, click):
        dx, dy = STEPS[key]
        for y, x in sorted(np.argwhere(self.cells == 8), key=lambda at: -at[0] * dy - at[1] * dx):
            if 0 <= x + dx < 8 and 0 <= y + dy < 8 and self.cells[y + dy, x + dx] == FLOOR:
                self.cells[y, x], self.cells[y + dy, x + dx] = FLOOR, 8


class Flooding(Tiles):
    def click(self, x, y):
        old, waiting = self.cells[y, x], [(x, y)]
        for x, y in waiting:
            if 0 <= x < 8 and 0 <= y < 8 and self.cells[y, x] == old:
                self.cells[y, x] = {FLOOR: 8, 8: 11, 11: FLOOR}[old]
                waiting += [(x + dx, y + dy) for dx, dy in STEPS.values()]


class Painting(Tiles):
    """A click paints its cell and the mirror image of that. Interact changes the paint."""

    keys, paint = (5, 6, 6), 0

    def play(self, key, click):
        self.paint = (self.paint + (key == 5)) % 3
        x, y = click[0] // CELL, click[1] // CELL
        if key == 6:
            self.cells[y, [x, 7 - x]] = 12 + self.paint

    def screen(self):
        screen = super().screen()
        screen[0, 0] = 12 + self.paint
        return screen


class Turning(Tiles):
    def click(self, x, y):
        if x % 4 < 3 and y % 4 < 3:
            tile = self.cells[y - y % 4 :, x - x % 4 :][:3, :3]
            tile[:] = np.rot90(tile.copy(), -1)


class Crowding(Tiles):
    """A click toggles a cell. On interact, those without two or three neighbours die."""

    keys = (5, 6, 6, 6, 6, 6)

    def __init__(self, level):
        super().__init__(level)
        self.cells[self.cells == 8] = FLOOR

    def play(self, key, click):
        if key == 6:
            self.cells[click[1] // CELL, click[0] // CELL] ^= FLOOR ^ 11
            return
        alive = np.pad(self.cells == 11, 1)
        near = sum(alive[y : y + 8, x : x + 8].astype(int) for y in range(3) for x in range(3)) - 1
        self.cells[(near < 2) | (near > 3)] = FLOOR


class Selecting:
    """Interact selects the other of two ships, which the arrows move by 3 pixels."""

    keys, levels = (1, 2, 3, 4, 5), (None,)
    shapes = (np.array([[1, 0, 0, 1], [1, 1, 1, 1], [0, 1, 1, 0]], bool), np.ones((2, 5), bool))

    def __init__(self, level):
        self.places, self.chosen = [(4, 4), (13, 22)], 0

    def play(self, key, click):
        self.chosen ^= key == 5
        (x, y), (dx, dy) = self.places[self.chosen], STEPS.get(key, (0, 0))
        x, y, top = x + 3 * dx, y + 3 * dy, 1 + 16 * self.chosen
        height, width = self.shapes[self.chosen].shape
        if 1 <= x <= SIDE - 1 - width and top <= y <= top + 14 - height:
            self.places[self.chosen] = x, y

    def screen(self):
        screen = np.full((SIDE, SIDE), WALL)
        screen[1:15, 1:-1] = screen[17:31, 1:-1] = FLOOR
        for n, ((x, y), shape) in enumerate(zip(self.places, self.shapes, strict=True)):
            part = screen[y : y + shape.shape[0], x : x + shape.shape[1]]
            part[shape] = PLAYER if n == self.chosen else 2
        return screen


def record(kind, path, moves, seed=0):
    """Random play, with a reset now and then, written as the official recorder does."""
    chance, lines = random.Random(seed), []
    level, state, game = 0, "NOT_FINISHED", None
    for number in range(moves + 1):
        key, click = chance.choice(kind.keys), (chance.randrange(SIDE), chance.randrange(SIDE))
        if state != "NOT_FINISHED" or number % 70 == 0:
            key, level, state = 0, level * (state != "WIN"), "NOT_FINISHED"
            game = game.reset() if hasattr(game, "reset") else kind(level)
        elif (end := game.play(key, click)) == "lost":
            state = "GAME_OVER"
        elif end == "won" and (level := level + 1) == len(kind.levels):
            state = "WIN"
        elif end == "won":
            game = kind(level)
        action = {"id": key, "data": {"x": click[0], "y": click[1]} if key == 6 else {}}
        data = {"game_id": "toy-1", "state": state, "levels_completed": level}
        lines.append({"data": data | {"action_input": action, "frame": [game.screen().tolist()]}})
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(line) + "\n" for line in lines), encoding="utf-8")
    return path
