"""Why an induction cannot work: a world that meets the invariant, and a step from it that does not.

No run need reach that world. It shows the user, in Python's terms, what the invariant leaves out.
"""

import dataclasses
import random
from collections.abc import Iterator
from typing import Any, Final

from msgspec.structs import replace

from .._errors import ExtractError
from .._recordings.actions import as_python
from .._runner.crashes import USER_ERRORS
from .._types.base import ValueMismatch, to_data
from .findings import Example
from .watch import Sighting, Watch

_WORLDS: Final = 400
_ACTIONS_IN_A_WORLD: Final = 12


def weakness(watch: Watch) -> tuple[str, Example] | None:
    """The worlds tried are mixed from those that runs came to."""
    chance = random.Random(0)
    for k, w in _invented(watch, chance):
        if watch.arrive(k, w) or watch.helps(k, w):
            continue
        for action in _some_actions(watch, w, chance):
            sighting = watch.induce(k, w, action)
            if sighting and _counts(watch, k, sighting) and _is_typed(watch, w, action):
                example = dataclasses.replace(sighting, run=(action,)).example(watch.level.number)
                origin = as_python(w) + (f", with k = {k}" if watch.counts_actions else "")
                return sighting.cause, replace(example, origin=origin)
    return None


def _counts(watch: Watch, k: int, sighting: Sighting) -> bool:
    """A win that comes late enough is no fault."""
    return sighting.world is not None or not watch.claim.count or k + 1 < watch.claim.count


def _is_typed(watch: Watch, w: Any, action: Any) -> bool:
    game = watch.level.game
    try:
        to_data(w, game.source.world)
    except ValueMismatch:
        return False
    return game.is_action(action)


def _some_actions(watch: Watch, w: Any, chance: random.Random) -> list[Any]:
    try:
        actions = watch.level.suggested(w)
    except ExtractError:
        # `actions` need not cope with a world that no run reaches.
        return []
    return chance.sample(actions, min(len(actions), _ACTIONS_IN_A_WORLD))


def _invented(watch: Watch, chance: random.Random) -> Iterator[tuple[int, Any]]:
    # Early worlds come first, since their numbers are small and easy to read.
    visited = sorted(watch.visited, key=lambda pair: pair[0])
    for n in range(_WORLDS if visited else 0):
        some = visited[: 1 + len(visited) * (n + 1) // _WORLDS]
        (k, one), (_, other) = chance.choice(some), chance.choice(some)
        try:
            mixed = _mixed(one, other, chance)
        except USER_ERRORS:
            continue
        yield k, mixed


def _mixed(one: Any, other: Any, chance: random.Random) -> Any:
    if type(one) is type(other) and dataclasses.is_dataclass(one) and not isinstance(one, type):
        names = [field.name for field in dataclasses.fields(one)]
        parts = {name: _mixed(getattr(one, name), getattr(other, name), chance) for name in names}
        return dataclasses.replace(one, **parts)
    value = chance.choice([one, other])
    return value + chance.choice([0, 0, 0, 0, 1, -1]) if type(value) is int else value
