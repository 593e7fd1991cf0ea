"""What is fixed in a level, and what changes. Positions are in pixels."""

from dataclasses import dataclass

from extract import Screen, Sprite

ACTIONS_ALLOWED = 100
CANVAS_X, CANVAS_Y, CANVAS_SIDE = 27, 34, 10
SWATCH_Y, SWATCH_SIDE = 2, 5


@dataclass(frozen=True)
class Swatch:
    x: int
    colour: int


@dataclass(frozen=True)
class Layout:
    """`backdrop` has the picture and the swatches, and nothing that changes."""

    backdrop: Screen
    picture: Screen
    swatches: tuple[Swatch, ...]
    has_dropper: bool
    is_last: bool


@dataclass(frozen=True)
class World:
    """The bucket is `dx` to the right of the canvas and `dy` below it: each is -1, 0 or 1."""

    canvas: Screen
    dx: int
    dy: int
    colour: int
    used: int


@dataclass(frozen=True)
class Tool:
    """The bucket or the dropper at one place. `reach` is what it paints, on the canvas."""

    sprite: Sprite
    x: int
    y: int
    reach: Sprite
    # Pixels a screen, on its way to the canvas.
    speed: int
