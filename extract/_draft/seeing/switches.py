"""Switches: like rectangles, of which a click gives the nearest another colour."""

from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np

from ..._vocabulary.actions import Click
from ..footage import Footage
from ..library.looking import boxes_of, pixels_of
from ..library.mechanics import Box, Place, inside
from .areas import areas, box_around

REACH = 2


@dataclass(frozen=True)
class Switches:
    sizes: set[tuple[int, int]]
    colours: list[int]
    # By level, the colour that follows each.
    changes: dict[int, dict[int, int]]
    boxes: dict[int, tuple[Box, ...]]
    # By level, the part in which like rectangles change for other reasons.
    others: dict[int, Box | None]


def _others(
    footage: Footage, level: int, boxes: tuple[Box, ...], clicked: Counter[tuple[int, Box]]
) -> Box | None:
    frames = footage.frames[level]
    later, odd = frames[footage.follows[frames]], []
    for box in boxes:
        series = footage.pixels[:, box.y, box.x]
        if (series[later] != series[later - 1]).sum() > 2 * clicked[level, box] + 1:
            odd.append(box)
    return box_around(pixels_of(footage.size, *odd)) if odd else None


def find_switches(footage: Footage) -> Switches | None:
    seen = defaultdict[tuple[int, ...], list[tuple[Box, int, int, int]]](list)
    pixels = footage.pixels
    for frame, action in enumerate(footage.actions):
        if not isinstance(action, Click):
            continue
        changed = np.where(pixels[frame] != pixels[frame - 1], pixels[frame], -1)
        for area in areas(changed):
            x, y, width, height = box = area.box
            old = pixels[frame - 1, y : y + height, x : x + width]
            is_plain = area.patch.min() >= 0 and old.min() == old.max() and old.size > 1
            near = Box(x - REACH, y - REACH, width + 2 * REACH, height + 2 * REACH)
            if is_plain and inside(Place(action.x, action.y), near):
                flip = box, int(footage.levels[frame]), int(old[0, 0]), int(area.patch[0, 0])
                seen[tuple(sorted(old.shape))].append(flip)
    flips = max(seen.values(), key=len, default=[])
    if len({box for box, *_ in flips}) < 3:
        return None
    changes = {level: dict[int, int]() for level in footage.frames}
    usual = Counter(flip[1:] for flip in flips).most_common()
    for (level, before, after), _ in usual:
        changes[level].setdefault(before, after)
    for (_, before, after), _ in usual:
        for own in changes.values():
            own.setdefault(before, after)
    changes = {level: dict(sorted(own.items())) for level, own in changes.items()}
    colours = sorted({colour for flip in flips for colour in flip[2:]})
    sizes = {(box.width, box.height) for box, *_ in flips}
    firsts = {level: footage.screens[frames[0]] for level, frames in footage.frames.items()}
    clicked = Counter((level, box) for box, level, *_ in flips)
    others = {
        level: _others(footage, level, boxes_of(first, sizes, set(colours)), clicked)
        for level, first in firsts.items()
    }
    boxes = {n: boxes_of(first, sizes, set(colours), others[n]) for n, first in firsts.items()}
    known = {box for found in boxes.values() for box in found}
    is_family = 2 * sum(box in known for box, *_ in flips) > len(flips)
    return Switches(sizes, colours, changes, boxes, others) if is_family else None
