"""Sprites that keep showing where a draft is wrong, cut out for whoever goes on with it."""

from collections import Counter
from collections.abc import Iterator
from typing import cast

import numpy as np

from .._recordings.episodes import Frame
from .._screens.components import to_numpy
from .._screens.pictures import Screen, Sprite
from .._text import one_line
from .library.mechanics import CLEAR
from .misses import Miss
from .seeing.areas import areas, commonest
from .spelling import COLOURS, art, fresh

_MOST_MISSES = 300
_MOST_SPRITES = 12
_SMALLEST, _LARGEST = 4, 600


def _figures(drawn: Screen, shown: Screen) -> Iterator[tuple[Sprite, int, int]]:
    """What stands out from the ground on the recorded screen, and is mostly not drawn."""
    pixels = to_numpy(shown)
    is_wrong = pixels != to_numpy(drawn)
    is_ground = np.isin(pixels, [commonest(pixels), commonest(to_numpy(drawn)[is_wrong])])
    for x, y, patch in areas(np.where(is_ground, CLEAR, pixels), by_colour=False):
        wrong = is_wrong[y : y + patch.shape[0], x : x + patch.shape[1]][patch != CLEAR]
        if _SMALLEST <= wrong.size <= _LARGEST and wrong.mean() > 0.5:
            yield Sprite.from_rows(patch), x, y


def cuttings(misses: list[Miss]) -> list[str]:
    """The definition of each, the commonest first. Those that differ only in colour are one."""
    times = Counter[Sprite]()
    firsts: dict[Sprite, tuple[Sprite, int, int, Frame]] = {}
    for miss in misses[:_MOST_MISSES]:
        drawn, shown = miss.guess, cast(Screen, miss.frame.shown)
        if isinstance(drawn, Screen) and (drawn.width, drawn.height) == (shown.width, shown.height):
            for sprite, x, y in _figures(drawn, shown):
                times[sprite.tint(0)] += 1
                firsts.setdefault(sprite.tint(0), (sprite, x, y, miss.frame))
    found: dict[str, str] = {}
    turns: dict[Sprite, str] = {}
    for outline, count in times.most_common(_MOST_SPRITES):
        sprite, x, y, frame = firsts[outline]
        name = fresh(f"{COLOURS[commonest(to_numpy(sprite))].upper()}_SHAPE", found)
        place = one_line(f"line {frame.line} of {frame.path.name!a}")
        if count > 1:
            text = turns.get(sprite) or art(sprite)
            found[name] = f"# {count} times, first at ({x}, {y}) on {place}.\n{name} = {text}"
            turns = {sprite.rotate(n): f"{name}.rotate({n})" for n in (1, 2, 3)} | turns
    return list(found.values())
