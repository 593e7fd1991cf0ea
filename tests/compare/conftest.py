"""These tests play the real ARC engine, which needs Python 3.12 and the extra `arc`."""

import pytest

LAMPS_GAME = """
from arcengine import ARCBaseGame, Camera, GameAction, Level, Sprite

OFF, ON = 3, 11


def level(count):
    return Level([Sprite([[OFF]], name="lamp", x=x, y=1) for x in range(count)])


class Lamp(ARCBaseGame):
    def __init__(self):
        super().__init__("lamp", [level(3), level(2)], Camera(0, 0, 4, 4), available_actions=[6])

    def step(self):
        if self.action.id == GameAction.ACTION6:
            x, y = int(self.action.data.get("x", 0)), self.action.data["y"]
            cell = self.camera.display_to_grid(x, y)
            if cell is not None and cell[1] == 1:
                self.switch(cell[0])
        self.complete_action()

    def switch(self, x):
        lamps = self.current_level.get_sprites()
        if x >= len(lamps):
            return
        for lamp in lamps:
            if abs(lamp.x - x) <= 1:
                lamp.color_remap(None, ON + OFF - int(lamp.pixels[0, 0]))
        if all(lamp.pixels[0, 0] == ON for lamp in lamps):
            self.next_level()
"""
LAMPS_MODEL = """
from dataclasses import dataclass

from extract import WON, Click, Move, Outcome, Screen


@dataclass(frozen=True)
class Layout:
    count: int


@dataclass(frozen=True)
class World:
    lit: tuple[bool, ...]


LAYOUTS = [Layout(3), Layout(2)]


def read(layout, screen, previous):
    return World(tuple(screen.at(16 * n, 16) == 11 for n in range(layout.count)))


def start(layout: Layout) -> World:
    return World((False,) * layout.count)


def step(layout: Layout, w: World, action: Move) -> World | Outcome:
    if not isinstance(action, Click) or not 16 <= action.y < 32:
        return w
    column = action.x // 16
    if column >= layout.count:
        return w
    lit = tuple(on != (abs(n - column) <= 1) for n, on in enumerate(w.lit))
    return WON if all(lit) else World(lit)


def render(layout: Layout, w: World) -> Screen:
    screen = Screen.blank(64, 64, 5)
    for n, on in enumerate(w.lit):
        screen = screen.fill(16 * n, 16, 16, 16, 11 if on else 3)
    return screen
"""


@pytest.fixture
def lamps(folder):
    """A game and its model, with no recording: a click switches a lamp and those beside it."""
    folder.write("environment_files/lamp/v1/lamp.py", LAMPS_GAME)
    folder.write("environment_files/lamp/v1/metadata.json", '{"game_id": "lamp-v1"}')
    folder.write("model/__init__.py", LAMPS_MODEL)
    folder.write(
        "model/rules/lamps_stay.py",
        "def scope_(w, action, nw, ctx):\n    return None\n\n\n"
        "def assert_(w, action, nw, ctx):\n    return len(nw.lit) > 0\n",
    )
    return folder


@pytest.fixture
def compare(cli):
    """`extract compare` on a project's own game. By default there is no proof."""

    def run(folder, *options, prove=False):
        (game,) = (folder.root / "environment_files").iterdir()
        limits = ["--max-actions", 1500, "--jobs", 1] + ["--max-steps", 0] * (not prove)
        return cli("compare", "-C", folder.root, "--source", game, *limits, *options)

    return run
