"""General ways to find things on a screen. This is not translated, so it may be any Python."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from extract import to_numpy

from .mechanics import Bar, Panel

Pixels = NDArray[Any]


def slots_of(bar: Bar) -> tuple[Pixels, Pixels]:
    """The rows and the columns of the pixels of each slot."""
    ys, xs = np.indices((bar.first.height, bar.first.width)).reshape(2, -1)
    slots = np.arange(bar.slots)[:, None]
    return bar.first.y + ys + slots * bar.pitch.y, bar.first.x + xs + slots * bar.pitch.x


def length_of(pixels: Pixels, bar: Bar) -> int:
    """How many slots are full."""
    return int((pixels[slots_of(bar)] == bar.full).all(axis=1).sum())


def look_of(pixels: Pixels, panel: Panel) -> int:
    """Which look fits best."""
    wrong = []
    for shape in map(to_numpy, panel.looks):
        part = pixels[panel.y : panel.y + shape.shape[0], panel.x : panel.x + shape.shape[1]]
        wrong.append((part != shape).sum())
    return int(np.argmin(wrong))
