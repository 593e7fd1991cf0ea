"""The mark that a game draws where it was last clicked, with a look for each age."""

from dataclasses import dataclass

import numpy as np

from ..._screens.pictures import Sprite
from ..._vocabulary.actions import Click
from ..footage import Footage
from ..library.looking import UNKNOWN, Pixels, placed
from ..library.mechanics import CLEAR, NOWHERE, Grid, Place, clicked_centre, clicked_pixel

_REACH = 6
_OLDEST = 24


@dataclass(frozen=True)
class Mark:
    looks: tuple[Sprite, ...]
    # Whether it is drawn on the middle of the clicked cell, and not on the pixel.
    is_centred: bool


def _clicks(footage: Footage, grids: dict[int, Grid] | None) -> tuple[list[Place], Pixels]:
    """For each frame, where the last click was and how long ago."""
    places, ages = [], []
    at, age = NOWHERE, _OLDEST
    for action, level in zip(footage.actions, footage.levels.tolist(), strict=True):
        age += 1
        if action is None:
            at, age = NOWHERE, _OLDEST
        elif isinstance(action, Click):
            at, age = clicked_centre(grids[level], action) if grids else clicked_pixel(action), 0
        places.append(at)
        ages.append(age)
    return places, np.array(ages)


def _looks(footage: Footage, places: list[Place], ages: Pixels) -> tuple[Sprite, ...]:
    side, (width, height) = 2 * _REACH + 1, footage.size
    padded = np.pad(footage.pixels, ((0, 0), (_REACH,) * 2, (_REACH,) * 2), constant_values=-1)

    def patch(frame: int, at: Place) -> Pixels:
        return padded[frame, at.y : at.y + side, at.x : at.x + side]

    shown = [n for n, at in enumerate(places) if 0 <= at.x < width and 0 <= at.y < height]
    # What is there once the mark has gone elsewhere tells it from what the click has done.
    left = [n for n in shown[:-1] if footage.follows[n + 1] and places[n + 1] != places[n]]
    if len(left) < 8:
        return ()
    afterwards = np.array([patch(n + 1, places[n]) for n in left])
    looks = []
    for age in range(_OLDEST):
        frames = [n for n in shown if ages[n] == age]
        if len({places[n] for n in frames}) < (2 if age else 5):
            break
        patches = np.array([patch(n, places[n]) for n in frames])
        votes = (patches[..., None] == np.arange(16)).sum(axis=0)
        usual = votes.argmax(axis=2)
        doubt = 1 - votes.max(axis=2) / np.maximum(1, (patches >= 0).sum(axis=0))
        other = ((afterwards != usual) & (afterwards >= 0)).sum(axis=0)
        unlike = other / np.maximum(1, (afterwards >= 0).sum(axis=0))
        is_no_chance = (1 - unlike) ** votes.max(axis=2) < 0.002
        look = np.where((doubt <= 0.2 * unlike) & (unlike > 0.15) & is_no_chance, usual, CLEAR)
        if (look == CLEAR).all():
            break
        cut = _REACH - np.abs(np.argwhere(look != CLEAR) - _REACH).max()
        looks.append(Sprite.from_rows(look[cut : side - cut, cut : side - cut]))
    return tuple(looks)


def find_mark(footage: Footage, grids: dict[int, Grid] | None) -> tuple[Mark | None, Pixels]:
    """The mark, and the frames with its pixels made UNKNOWN."""
    options = []
    for centres in [None, grids] if grids else [None]:
        places, ages = _clicks(footage, centres)
        if looks := _looks(footage, places, ages):
            size = sum(pixel != CLEAR for row in looks[0].rows() for pixel in row)
            options.append((size, Mark(looks, centres is not None), places, ages))
    if not options:
        return None, footage.pixels
    _, mark, places, ages = max(options, key=lambda option: option[0])
    pixels = footage.pixels.copy()
    for frame in np.flatnonzero(ages < len(mark.looks)):
        look, at = mark.looks[ages[frame]], places[frame]
        corner = Place(at.x - look.width // 2, at.y - look.height // 2)
        pixels[frame][placed(look, corner, pixels[frame]) != CLEAR] = UNKNOWN
    return mark, pixels
