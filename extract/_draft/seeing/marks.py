"""The mark that a game draws where it was last clicked, with a look for each age."""

from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from ..._screens.components import to_numpy
from ..._screens.pictures import Sprite
from ..._vocabulary.actions import OFF_GRID, Click
from ..footage import Footage
from ..library.looking import UNKNOWN, Pixels, placed
from ..library.mechanics import (
    CLEAR,
    NOWHERE,
    STILL,
    Grid,
    Place,
    clicked_cell,
    clicked_centre,
    clicked_pixel,
)

_REACH = 6
_OLDEST = 24


class Aim(Enum):
    """Where the mark goes."""

    PIXEL = auto()
    # The middle of the clicked cell, and for a click beside the grid its pixel.
    CENTRE = auto()
    # The same, but a click beside the grid leaves the mark where it is.
    CENTRE_ONLY = auto()


@dataclass(frozen=True)
class Mark:
    looks: tuple[Sprite, ...]
    aim: Aim
    # Whether a click off the screen puts it in the top left corner.
    has_corner: bool = False


def _clicks(
    footage: Footage, grids: dict[int, Grid], aim: Aim, has_corner: bool = False
) -> tuple[list[Place], Pixels]:
    """For each frame, where the last click was and how long ago."""
    places, ages = [], []
    at, age = NOWHERE, _OLDEST
    for action, level in zip(footage.actions, footage.levels.tolist(), strict=True):
        age += 1
        if action is None:
            at, age = NOWHERE, _OLDEST
        elif action == OFF_GRID and has_corner:
            at, age = STILL, 0
        elif isinstance(action, Click) and aim is Aim.PIXEL:
            at, age = clicked_pixel(action), 0
        elif isinstance(action, Click) and (
            aim is Aim.CENTRE or clicked_cell(grids[level], action) != NOWHERE
        ):
            at, age = clicked_centre(grids[level], action), 0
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
    looks: list[Sprite] = []
    for age in range(_OLDEST):
        frames = [n for n in shown if ages[n] == age]
        if not frames or (not age and len({places[n] for n in frames}) < 5):
            break
        # A look that is all there needs no more evidence than that.
        is_few = looks and len(frames) < 8
        if is_few and all(_is_shown(looks[-1], places[n], footage.pixels[n]) for n in frames):
            looks.append(looks[-1])
            continue
        patches = np.array([patch(n, places[n]) for n in frames])
        votes = (patches[..., None] == np.arange(16)).sum(axis=0)
        usual = votes.argmax(axis=2)
        doubt = 1 - votes.max(axis=2) / np.maximum(1, (patches >= 0).sum(axis=0))
        other = ((afterwards != usual) & (afterwards >= 0)).sum(axis=0)
        unlike = other / np.maximum(1, (afterwards >= 0).sum(axis=0))
        is_no_chance = (1 - unlike) ** votes.max(axis=2) < 0.002
        look = np.where((doubt <= 0.2 * unlike) & (unlike > 0.05) & is_no_chance, usual, CLEAR)
        if not age:
            was = np.array([patch(n - 1, places[n]) for n in frames])
            look[(was != patches).mean(axis=0) < 0.05] = CLEAR
        if (look == CLEAR).all():
            break
        cut = _REACH - np.abs(np.argwhere(look != CLEAR) - _REACH).max()
        looks.append(Sprite.from_rows(look[cut : side - cut, cut : side - cut]))
    return tuple(looks)


def _sheet(look: Sprite, at: Place, like: Pixels) -> Pixels:
    return placed(look, Place(at.x - look.width // 2, at.y - look.height // 2), like)


def _is_shown(look: Sprite, at: Place, pixels: Pixels) -> bool:
    sheet = _sheet(look, at, pixels)
    return bool((pixels == sheet)[sheet != CLEAR].all())


def find_mark(footage: Footage, grids: dict[int, Grid]) -> tuple[Mark | None, Pixels]:
    """The mark, and the frames with its pixels made UNKNOWN. There need be no grids."""
    marks = [
        Mark(looks, aim)
        for aim in (Aim if grids else [Aim.PIXEL])
        if (looks := _looks(footage, *_clicks(footage, grids, aim)))
    ]
    if not marks:
        return None, footage.pixels
    mark = max(marks, key=lambda one: (to_numpy(one.looks[0]) != CLEAR).sum())
    pixels = footage.pixels.copy()
    astray = pixels[[action == OFF_GRID for action in footage.actions]]
    if len(astray) and all(_is_shown(mark.looks[0], STILL, one) for one in astray):
        mark = replace(mark, has_corner=True)
    places, ages = _clicks(footage, grids, mark.aim, mark.has_corner)
    for frame in np.flatnonzero(ages < len(mark.looks)):
        is_marked = _sheet(mark.looks[ages[frame]], places[frame], pixels[0]) != CLEAR
        pixels[frame][is_marked] = UNKNOWN
    # It may last longer than the record can tell.
    for frame in np.flatnonzero((ages >= len(mark.looks)) & (ages < _OLDEST)):
        if _is_shown(mark.looks[-1], places[frame], pixels[frame]):
            pixels[frame][_sheet(mark.looks[-1], places[frame], pixels[0]) != CLEAR] = UNKNOWN
    return mark, pixels


def before_any_click(footage: Footage) -> Pixels:
    """The frames that may still show the mark of an earlier attempt."""
    stale, age = [], 0
    for action in footage.actions:
        age = 0 if action is None else _OLDEST if isinstance(action, Click) else age + 1
        stale.append(age < _OLDEST)
    return np.array(stale)
