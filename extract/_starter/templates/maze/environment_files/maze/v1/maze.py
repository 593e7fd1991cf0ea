"""The game that the model is about, for the ARC-AGI-3 engine. The model never imports it."""

from arcengine import ARCBaseGame, Camera, GameAction, Level, Sprite

MAPS = (
    "######## #P..#..# #.#.#.G# #.#....# #..T##.# #......# #......# ########",
    "######## #..T..G# #.##.### #.#....# #.#.##.# #P..T..# #......# ########",
)
KINDS = {"#": ("wall", 3), "P": ("player", 9), "G": ("goal", 14), "T": ("trap", 8)}
MOVES = {
    GameAction.ACTION1: (0, -1),
    GameAction.ACTION2: (0, 1),
    GameAction.ACTION3: (-1, 0),
    GameAction.ACTION4: (1, 0),
}


def level(text):
    return Level(
        [
            Sprite([[KINDS[mark][1]]], name=KINDS[mark][0], x=x, y=y, layer=int(mark == "P"))
            for y, row in enumerate(text.split())
            for x, mark in enumerate(row)
            if mark in KINDS
        ]
    )


class Maze(ARCBaseGame):
    def __init__(self):
        levels = [level(text) for text in MAPS]
        super().__init__("maze", levels, Camera(0, 0, 8, 8), available_actions=[1, 2, 3, 4])

    def step(self):
        if self.action.id in MOVES:
            self.walk(*MOVES[self.action.id])
        self.complete_action()

    def walk(self, dx, dy):
        (player,) = self.current_level.get_sprites_by_name("player")
        target = (player.x + dx, player.y + dy)
        ahead = [s.name for s in self.current_level.get_sprites() if (s.x, s.y) == target]
        if "wall" not in ahead:
            player.move(dx, dy)
        if "goal" in ahead:
            self.next_level()
        elif "trap" in ahead:
            self.lose()
