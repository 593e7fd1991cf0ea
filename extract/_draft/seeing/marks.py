"""The mark that a game draws where it was last clicked, with a look for each age."""

from dataclasses import dataclass, replace

import numpy as np

from ..._screens.components import to_numpy
from ..._screens.pictures import Sprite
from ..._vocabulary.actions import OFF_GRID, Action, Click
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
_FEW = 8


@dataclass(frozen=True)
class Aim:
    """Where the mark goes."""

    # To the middle of the clicked cell, and not to the clicked pixel.
    is_centred: bool = False
    # Whether a click beside the grid leaves it where it is.
    needs_cell: bool = False
    # Where a click off the screen puts it, if anywhere.
    astray: Place | None = None

    @property
    def source(self) -> str:
        return "clicked_centre(layout.grid, action)" if self.is_centred else "clicked_pixel(action)"

    def place(self, grid: Grid | None, action: Action | None) -> Place | None:
        if not isinstance(action, Click):
            return self.astray if action == OFF_GRID else None
        if grid and self.needs_cell and clicked_cell(grid, action) == NOWHERE:
            return None
        return clicked_centre(grid, action) if grid and self.is_centred else clicked_pixel(action)


@dataclass(frozen=True)
class Mark:
    looks: tuple[Sprite, ...]
    aim: Aim


def _clicks(footage: Footage, grids: dict[int, Grid], aim: Aim) -> tuple[list[Place], Pixels]:
    """For each frame, where the last click was and how long ago."""
    places, ages = [], []
    at, age = NOWHERE, _OLDEST
    for action, level in zip(footage.actions, footage.levels.tolist(), strict=True):
        age += 1
        if action is None:
            at, age = NOWHERE, _OLDEST
        elif to := aim.place(grids.get(level), action):
            at, age = to, 0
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
    if len(left) < _FEW:
        return ()
    afterwards = np.array([patch(n + 1, places[n]) for n in left])
    looks, last = list[Sprite](), np.full((side, side), CLEAR)
    for age in range(_OLDEST):
        frames = [n for n in shown if ages[n] == age]
        if not frames or (not age and len({places[n] for n in frames}) < 5):
            break
        # A look that is all there needs no more evidence than that.
        is_few = looks and len(frames) < _FEW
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
        # What was there already, and not as a part of the mark, belongs to something else.
        is_stale = (np.array([patch(n - 1, places[n]) for n in frames]) == patches).mean(0) > 0.95
        look[is_stale & (look != last)] = CLEAR
        for turns in (1, 2, 3):
            # On a ground of its own colour a pixel is seldom seen, but most marks are symmetric.
            is_implied = (np.rot90(look, turns) == usual) & (doubt == 0) & (unlike > 0.05)
            look = np.where(is_implied, usual, look)
        if (look == CLEAR).all():
            break
        last, cut = look, _REACH - np.abs(np.argwhere(look != CLEAR) - _REACH).max()
        looks.append(Sprite.from_rows(look[cut : side - cut, cut : side - cut]))
    return tuple(looks)


def _sheet(look: Sprite, at: Place, like: Pixels) -> Pixels:
    return placed(look, Place(at.x - look.width // 2, at.y - look.height // 2), like)


def _is_shown(look: Sprite, at: Place, pixels: Pixels) -> bool:
    sheet = _sheet(look, at, pixels)
    return bool((pixels == sheet)[sheet != CLEAR].all())


def _fit(footage: Footage, grids: dict[int, Grid], mark: Mark) -> int:
    """The pixels that it accounts for, less those that refute it."""
    (places, ages), total = _clicks(footage, grids, mark.aim), 0
    for frame in np.flatnonzero(ages < len(mark.looks)):
        sheet = _sheet(mark.looks[ages[frame]], places[frame], footage.pixels[0])
        is_right = (footage.pixels[frame] == sheet)[sheet != CLEAR]
        total += int(is_right.sum() - 3 * (~is_right).sum())
    return total


def leads(footage: Footage, grids: dict[int, Grid], mark: Mark) -> Pixels:
    """By pixel: how much more often the mark is seen over what is there than under it."""
    (places, ages), found = _clicks(footage, grids, mark.aim), np.zeros(footage.size[::-1], int)
    for frame in np.flatnonzero(ages < len(mark.looks)).tolist():
        sheet = _sheet(mark.looks[ages[frame]], places[frame], footage.pixels[0])
        is_telling = (sheet != CLEAR) & (sheet != footage.pixels[frame - ages[frame] - 1])
        found += is_telling * np.where(footage.pixels[frame] == sheet, 1, -1)
    return found


def _is_a_cell(footage: Footage, grids: dict[int, Grid], look: Sprite) -> bool:
    """Whether the first look is rather the clicked cell, or a part of that, in a new colour."""
    colours, shares = np.setdiff1d(to_numpy(look), CLEAR), []
    for pixels, action, level in zip(footage.pixels, footage.actions, footage.levels, strict=True):
        cell, left, top, _, _ = grid = grids[level]
        if action and cell > 2 and (at := clicked_cell(grid, action)) != NOWHERE:
            part = pixels[top + at.y * cell :, left + at.x * cell :][:cell, :cell]
            shares.append((part == colours[0]).mean())
    return len(colours) == 1 and bool(shares) and bool(np.quantile(shares, 0.2) >= 0.9)


def find_mark(footage: Footage, grids: dict[int, Grid]) -> tuple[Mark | None, Pixels]:
    """The mark, and the frames with its pixels made UNKNOWN. There need be no grids."""
    ways = (False, True) if grids else (False,)
    marks = [
        Mark(looks, aim)
        for aim in (Aim(is_centred, needs_cell) for is_centred in ways for needs_cell in ways)
        if (looks := _looks(footage, *_clicks(footage, grids, aim)))
        and not (grids and _is_a_cell(footage, grids, looks[0]))
    ]
    if not marks:
        return None, footage.pixels
    mark = max(marks, key=lambda one: _fit(footage, grids, one))
    marks = [Mark(mark.looks, replace(mark.aim, astray=at)) for at in (None, STILL, Place(-1, -1))]
    mark = max(marks, key=lambda one: _fit(footage, grids, one))
    pixels = footage.pixels.copy()
    places, ages = _clicks(footage, grids, mark.aim)
    for frame in np.flatnonzero(ages < len(mark.looks)):
        is_marked = _sheet(mark.looks[ages[frame]], places[frame], pixels[0]) != CLEAR
        pixels[frame][is_marked] = UNKNOWN
    return mark, pixels


def without_traces(footage: Footage, grids: dict[int, Grid], mark: Mark, pixels: Pixels) -> Pixels:
    """Also without what may be the mark of a recent click, which lasts longer than was found."""
    found, size = pixels.copy(), 2 * _REACH + 1
    colours = [n for look in mark.looks for n in np.unique(to_numpy(look)).tolist() if n != CLEAR]
    outline = Sprite.solid(size, size, 0).without(0)
    sheets = [_sheet(look, Place(_REACH, _REACH), to_numpy(outline)) for look in mark.looks]
    outline = Sprite.from_rows(np.max(sheets, axis=0))
    places, ages = _clicks(footage, grids, mark.aim)
    if (ages == len(mark.looks)).sum() < _FEW:
        # Its later looks were too seldom seen to be told.
        for frame in np.flatnonzero((ages >= len(mark.looks)) & (ages < _OLDEST)).tolist():
            found[frame][_sheet(Sprite.solid(size, size, 0), places[frame], pixels[0]) != CLEAR] = (
                UNKNOWN
            )
    recent: list[tuple[int, Pixels]] = []
    for frame, action in enumerate(footage.actions):
        click = action or footage.earlier_clicks.get(frame)
        recent = recent if action else []
        if isinstance(click, Click) or click == OFF_GRID:
            aim = Aim(mark.aim.is_centred, astray=STILL)
            # An earlier attempt may have been in a level with another grid.
            own = [grids.get(n) for n in ([footage.levels[frame]] if action else footage.frames)]
            aims = {aim.place(grid, click) or NOWHERE for grid in own}
            is_near = np.any([_sheet(outline, at, pixels[0]) != CLEAR for at in aims], axis=0)
            recent = [*recent[-1:], (frame, is_near)]
        for begun, is_near in recent:
            if frame - begun < _OLDEST:
                part = found[frame][is_near]
                found[frame][is_near] = np.where(np.isin(part, colours), UNKNOWN, part)
    return found
