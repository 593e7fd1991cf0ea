"""The few clicks, of 4,096, that are likeliest to show a difference."""

from collections import Counter
from collections.abc import Iterator
from itertools import product
from random import Random

from .._recordings.actions import click_at
from .._screens.components import components
from .._screens.pictures import Screen
from .._solve.regions import Region
from .._vocabulary.actions import Click


def on_objects(screen: Screen, random: Random) -> list[Click]:
    """One click on each patch of a colour."""
    pixels = (random.choice(sorted(patch.pixels)) for patch in components(screen))
    return [click for pixel in pixels if isinstance(click := click_at(*pixel), Click)]


def _corners(regions: list[Region]) -> Iterator[Click]:
    """An area that is a pixel too large or too small shows at its corner, or a neighbour's."""
    for xs, ys in regions:
        yield from (Click(x, y) for x, y in product((xs[0], xs[-1]), (ys[0], ys[-1])))


class Clicks:
    """Prefers a click that has seldom been tried on the colour that is now under it."""

    def __init__(self, random: Random) -> None:
        self._random, self._tried = random, Counter[tuple[Click, int]]()

    def chosen(self, screen: Screen, regions: list[Region], count: int) -> list[Click]:
        """`regions` are those that the model tells apart. The game may have others."""
        random = self._random
        scattered = [Click(random.randrange(64), random.randrange(64)) for _ in range(count // 8)]
        return [
            *self._rarest(screen, list(dict.fromkeys(_corners(regions))), count // 2),
            *self._rarest(screen, on_objects(screen, random), count // 2),
            *scattered,
        ]

    def _rarest(self, screen: Screen, clicks: list[Click], count: int) -> list[Click]:
        inside = (click for click in clicks if click.x < screen.width and click.y < screen.height)
        keys = [(click, screen.at(click.x, click.y)) for click in inside]
        self._random.shuffle(keys)
        keys = sorted(keys, key=self._tried.__getitem__)[:count]
        self._tried.update(keys)
        return [click for click, _ in keys]
