"""A cursor: a mark that the keys move from cell to cell, and that leaves its cell in sight."""

from collections import Counter

import numpy as np

from ..._screens.components import to_numpy
from ..._screens.pictures import Sprite
from ..footage import Footage
from ..library.looking import UNKNOWN, Pixels, placed
from ..library.mechanics import CLEAR, NOWHERE, Grid, Place, cell_of, centre_of, minus, plus
from .areas import commonest
from .bars import SEE_THROUGH
from .movers import Films, Mover, steer
from .tracking import find_movers

# The share of its sightings in which it must sit alike in its cell.
_SURE = 0.95


def _centred(look: Sprite, corner: Place) -> Sprite:
    """On a square sheet, from whose middle its top left corner is so far."""
    reach = max(-corner.x, -corner.y, corner.x + look.width - 1, corner.y + look.height - 1)
    sheet = np.empty((2 * reach + 1,) * 2)
    return Sprite.from_rows(placed(look, plus(corner, Place(reach, reach)), sheet))


def find_cursor(
    footage: Footage, grids: dict[int, Grid], films: Films, over: Pixels
) -> Mover | None:
    """As a piece that hides no cell. Its pixels in `over` are made UNKNOWN."""
    shades = {n for film in films.values() for n in np.unique(film).tolist()} - {UNKNOWN}
    spare = set(range(16)) - set(np.flatnonzero(np.bincount(over[over >= 0])).tolist())
    if not spare:
        return None
    plain = np.where(over == SEE_THROUGH, np.int8(min(spare)), over)
    levels = {level: plain[frames] for level, frames in footage.frames.items()}
    found = find_movers(footage, levels, is_grid=False, most=1)[0]
    if not found or not (seen := found[0]).headings or len(seen.looks) > 1:
        return None
    look, own = seen.looks[0], [grids[level] for level in footage.levels.tolist()]
    middle = Place(look.width // 2, look.height // 2)
    places = [at and cell_of(g, plus(at, middle)) for g, at in zip(own, seen.places, strict=True)]
    corners = Counter(
        minus(at, centre_of(grid, cell))
        for grid, at, cell in zip(own, seen.places, places, strict=True)
        if at and cell and at != NOWHERE
    )
    corner, times = corners.most_common(1)[0]
    if times < _SURE * corners.total():
        return None
    for frame, pixels in enumerate(over):
        pixels[seen.sheet(frame, pixels) != CLEAR] = UNKNOWN
    colour = commonest(to_numpy(look))
    cursor = Mover((Sprite.solid(1, 1, colour),), places, seen.shown, covers=shades)
    cursor.starts = {n: cell_of(grids[n], plus(at, middle)) for n, at in seen.starts.items()}
    cursor.mark = _centred(look, corner)
    steer(cursor, footage)
    return cursor
