"""Switches: like rectangles, of which a click gives the nearest another colour."""

from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np

from ..._vocabulary.actions import Click
from ..footage import Footage
from ..library.looking import boxes_of
from ..library.mechanics import ABSENT, Box, Place, box_at
from .areas import areas

REACH = 2


@dataclass(frozen=True)
class Switches:
    sizes: set[tuple[int, int]]
    # The colour that follows each.
    changes: dict[int, int]
    boxes: dict[int, tuple[Box, ...]]


def find_switches(footage: Footage) -> Switches | None:
    seen = defaultdict[tuple[int, ...], list[tuple[Box, int, int]]](list)
    pixels = footage.pixels
    for frame, action in enumerate(footage.actions):
        if not isinstance(action, Click):
            continue
        changed = np.where(pixels[frame] != pixels[frame - 1], pixels[frame], -1)
        for area in areas(changed):
            x, y, width, height = box = area.box
            old = pixels[frame - 1, y : y + height, x : x + width]
            is_plain = area.patch.min() >= 0 and old.min() == old.max() and old.size > 1
            if is_plain and box_at((box,), Place(action.x, action.y), REACH) != ABSENT:
                seen[tuple(sorted(old.shape))].append((box, int(old[0, 0]), int(area.patch[0, 0])))
    flips = max(seen.values(), key=len, default=[])
    if len({box for box, *_ in flips}) < 3:
        return None
    changes: dict[int, int] = {}
    for pair, _ in Counter(flip[1:] for flip in flips).most_common():
        changes.setdefault(*pair)
    sizes = {(box.width, box.height) for box, *_ in flips}
    firsts = {level: footage.screens[frames[0]] for level, frames in footage.frames.items()}
    boxes = {level: boxes_of(first, sizes, set(changes)) for level, first in firsts.items()}
    known = {box for found in boxes.values() for box in found}
    is_family = 2 * sum(box in known for box, *_ in flips) > len(flips)
    return Switches(sizes, changes, boxes) if is_family else None
