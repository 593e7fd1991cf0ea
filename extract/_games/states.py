"""A running game, cut down to a world: what play can touch, and no more.

The rest would cost the kernel time at every step, keep equal positions apart, and be refused for
types that nothing reads.
"""

from copy import deepcopy
from dataclasses import is_dataclass
from typing import Any

import numpy
from arcengine import Level

from .._portable import attributes, is_itself_only
from .._screens.pictures import Screen
from .reach import Reach


def world_of(game: Any, screen: Screen, reach: Reach) -> tuple[Any, bool]:
    """A copy, in which levels that play cannot get at are None; and whether it parted two views."""
    # Objects are numbered as they are met, so the levels' lists come before any set of sprites.
    kept = reach.attributes({"_levels": None} | vars(game))
    # Each action sets these before the game can read them.
    kept.pop("_action", None)
    kept |= {"_full_reset": False} if "_full_reset" in kept else {}
    if not reach.has_other_levels:
        kept["_levels"] = [one if one is game.current_level else None for one in game._levels]
    world = object.__new__(type(game))
    copies: dict[int, Any] = {id(game): world}
    vars(world).update(deepcopy(kept, copies), settled_screen=screen)
    for copy in list(copies.values()):
        if (
            hasattr(copy, "__dict__")
            and attributes(copy)
            and is_itself_only(copy)
            and not is_dataclass(copy)
        ):
            kept = reach.attributes(vars(copy), of_level=isinstance(copy, Level))
            vars(copy).clear()
            vars(copy).update(kept)
    return world, _overlap([one for one in copies[id(copies)] if isinstance(one, numpy.ndarray)])


def _overlap(arrays: list[Any]) -> bool:
    views = (one for one in arrays if one.base is not None)
    return any(a is not b and numpy.may_share_memory(a, b) for a in views for b in arrays)
