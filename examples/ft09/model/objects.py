"""What a level is made of. Tiles are numbered in reading order, and positions are in pixels."""

from dataclasses import dataclass

from extract import Screen, Sprite

TILE_SIZE = 6


@dataclass(frozen=True)
class Tile:
    """A square that can be clicked. `turns` numbers the tiles that then change, itself included."""

    x: int
    y: int
    turns: tuple[int, ...]
    marks: Sprite | None

    def covers(self, x: int, y: int) -> bool:
        return self.y <= y < self.y + TILE_SIZE and self.x <= x < self.x + TILE_SIZE


@dataclass(frozen=True)
class Clue:
    """The tiles in `matching` must have this colour, and those in `differing` any other."""

    colour: int
    matching: tuple[int, ...]
    differing: tuple[int, ...]

    def is_met(self, colours: tuple[int, ...]) -> bool:
        return all(colours[tile] == self.colour for tile in self.matching) and all(
            colours[tile] != self.colour for tile in self.differing
        )


@dataclass(frozen=True)
class Layout:
    """What is fixed in a level. `scenery` is its screen without the tiles and the bar."""

    tiles: tuple[Tile, ...]
    clues: tuple[Clue, ...]
    palette: tuple[int, ...]
    moves_allowed: int
    scenery: Screen


@dataclass(frozen=True)
class World:
    """The colour of each tile, and the exact number of moves left."""

    colours: tuple[int, ...]
    moves_left: int


@dataclass(frozen=True)
class Reading:
    """What a screen shows of a world: the colour of each tile, and the bar's length in pixels."""

    colours: tuple[int, ...]
    bar: int
