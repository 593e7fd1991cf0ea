"""Walk to the right, and click each lamp that you stand under. Left of the start is a pit.

The number of falls is kept over a RESET and a win, and the display counts its own frames.
"""

import numpy as np
from arcengine import ARCBaseGame, Camera, GameAction, Level, RenderableUserDisplay, Sprite

sprites = {
    "walker": Sprite([[9]], name="walker", layer=1),
    "lamp": Sprite([[3]], name="lamp", tags=["lamp"]),
    "glow": Sprite([[11]], name="glow", layer=2),
}


def level(*lamps):
    walker = sprites["walker"].clone().set_position(1, 2)
    hung = [sprites["lamp"].clone().set_position(x, 1) for x in lamps]
    return Level([walker, *hung], grid_size=(4, 4), data={"author": object(), "lamps": len(lamps)})


levels = [level(2), level(1, 3)]


class Display(RenderableUserDisplay):
    def __init__(self):
        self.falls, self.flash, self.share = 0, 0, 0

    def render_interface(self, frame: np.ndarray) -> np.ndarray:
        frame[0, : self.falls] = 8
        frame[1, : self.share] = 14
        if self.flash:
            frame[63, :] = 11
            self.flash -= 1
        return frame


class Lamps(ARCBaseGame):
    def __init__(self):
        self.display = Display()
        camera = Camera(interfaces=[self.display])
        super().__init__("lamps", levels, camera, available_actions=[3, 4, 6])

    def on_set_level(self, level):
        (self.walker,) = level.get_sprites_by_name("walker")
        self.lit = {}

    def step(self):
        if self.action.id == GameAction.ACTION3:
            self.walker.move(-1, 0)
        elif self.action.id == GameAction.ACTION4 and self.walker.x < 3:
            self.walker.move(1, 0)
        elif self.action.id == GameAction.ACTION6:
            self.click(self.camera.display_to_grid(self.action.data["x"], self.action.data["y"]))
        self.display.share = 64 * self.level_index // len(levels)
        if self.walker.x == 0:
            self.display.falls += 1
            self.lose()
        elif len(self.lit) == self.current_level.get_data("lamps"):
            self.next_level()
        self.complete_action()

    def click(self, cell):
        lamp = cell and self.current_level.get_sprite_at(*cell, tag="lamp")
        if lamp and lamp.x == self.walker.x and id(lamp) not in self.lit:
            self.lit[id(lamp)] = True
            self.current_level.add_sprite(sprites["glow"].clone().set_position(lamp.x, 0))
            self.current_level.add_sprite(Sprite([[10]], x=lamp.x, y=3, tags=["spot"]))
            self.display.flash = 2
