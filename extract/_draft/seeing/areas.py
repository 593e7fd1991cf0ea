"""Connected areas of an image, found run by run, since a search needs thousands."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from ..library.looking import Pixels
from ..library.mechanics import CLEAR, OUTSIDE, Box, Place


class Area(NamedTuple):
    x: int
    y: int
    # The colours in its box, and CLEAR for what is not of it.
    patch: Pixels

    @property
    def box(self) -> Box:
        return Box(self.x, self.y, *self.patch.shape[::-1])


def areas(image: Pixels, *, by_colour: bool = True, corners: bool = True) -> list[Area]:
    """Negative pixels belong to none. With `corners`, pixels that touch diagonally are joined."""
    kinds = np.full((image.shape[0], image.shape[1] + 2), -1, np.int8)
    kinds[:, 1:-1] = image if by_colour else np.minimum(image, 0)
    ys, xs = np.nonzero(kinds[:, 1:] != kinds[:, :-1])
    found = zip(ys.tolist(), xs.tolist(), xs[1:].tolist(), kinds[ys, xs + 1].tolist(), strict=False)
    runs = [run for run in found if run[3] >= 0]
    parents = list(range(len(runs)))

    def root(number: int) -> int:
        while parents[number] != number:
            parents[number] = parents[parents[number]]
            number = parents[number]
        return number

    rows = defaultdict[tuple[int, int], list[int]](list)
    for number, (y, begin, end, kind) in enumerate(runs):
        rows[y, kind].append(number)
        for above in rows.get((y - 1, kind), ()):
            if runs[above][1] < end + corners and begin < runs[above][2] + corners:
                parents[root(above)] = root(number)
    groups = defaultdict[int, list[tuple[int, int, int, int]]](list)
    for number, run in enumerate(runs):
        groups[root(number)].append(run)
    return [_area(image, group) for group in groups.values()]


def _area(image: Pixels, runs: list[tuple[int, int, int, int]]) -> Area:
    top, left = runs[0][0], min(run[1] for run in runs)
    patch = np.full((runs[-1][0] - top + 1, max(run[2] for run in runs) - left), CLEAR, np.int8)
    for y, begin, end, _ in runs:
        patch[y - top, begin - left : end - left] = image[y, begin:end]
    return Area(left, top, patch)


def box_around(mask: Pixels) -> Box:
    ys, xs = np.nonzero(mask)
    return Box(int(xs.min()), int(ys.min()), int(np.ptp(xs)) + 1, int(np.ptp(ys)) + 1)


def boxes_over(mask: Pixels, gap: int = 0) -> list[Box]:
    """The box of each connected part. A part goes on over so many pixels that are not of it."""
    wider = mask.copy()
    for _ in range(gap):
        wider[1:] |= wider[:-1].copy()
        wider[:, 1:] |= wider[:, :-1].copy()
    boxes = []
    for x, y, patch in areas(wider.astype(np.int8) - 1):
        own = box_around(mask[y : y + patch.shape[0], x : x + patch.shape[1]] & (patch >= 0))
        boxes.append(own._replace(x=x + own.x, y=y + own.y))
    return boxes


def cell_at(cells: Pixels, at: Place) -> int:
    is_in = 0 <= at.y < cells.shape[0] and 0 <= at.x < cells.shape[1]
    return cells.item(at.y, at.x) if is_in else OUTSIDE


def commonest(values: Pixels, otherwise: int = 0) -> int:
    known = values[values >= 0]
    return int(np.bincount(known).argmax()) if known.size else otherwise


def spaced(numbers: Pixels, most: int) -> Pixels:
    """At most so many of them, from all over."""
    return numbers[:: len(numbers) // most + 1]
