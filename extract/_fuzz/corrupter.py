"""Wrong values for a part of a reading: near misses, the earlier value, and ones seen elsewhere."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from enum import Enum
from fractions import Fraction
from random import Random
from typing import Any

from .. import _types as t
from .._runner.crashes import USER_ERRORS
from .._runner.values import named_parts, snapshot
from .._screens.pictures import Screen, Sprite
from .declared import Declared
from .parts import ABSENT, COLLECTIONS, Part, is_in_range, items_of

_MOST_KEPT = 64
_MOST_BORROWED = 2


class Corrupter:
    """Every value that it gives has the declared type, so a rule has no excuse to accept it."""

    def __init__(self, declared: Declared, seed: int) -> None:
        self._declared, self._seed = declared, seed
        self._chance = Random(seed)
        self._seen = defaultdict[Hashable, dict[Hashable, Any]](dict)
        self._generated: dict[t.Type | None, list[Any]] = {}

    def learn(self, parts: Iterable[Part]) -> None:
        """Note these values, to put them where they do not belong."""
        for part in parts:
            is_collection = type(part.value) in COLLECTIONS
            seen = self._seen[_place(part)]
            if len(seen) < _MOST_KEPT:
                values = items_of(part.value) if is_collection else [part.value]
                seen.update((snapshot(value), value) for value in values)

    def corruptions(self, part: Part) -> Iterator[tuple[Any, Any]]:
        """Each wrong value of the part, and the whole that holds it."""
        tried = {snapshot(part.value)}
        for wrong in self._candidates(part):
            if snapshot(wrong) not in tried and is_in_range(wrong, part.held_type):
                tried.add(snapshot(wrong))
                try:
                    whole = part.put(wrong)
                except USER_ERRORS:
                    # The class itself rejects the value, so no reader could give it.
                    continue
                yield wrong, whole

    def _candidates(self, part: Part) -> Iterator[Any]:
        value = part.value
        if part.earlier is not ABSENT and part.has_changed:
            yield part.earlier
        if isinstance(part.type, t.Optional):
            yield None
        if type(value) in COLLECTIONS:
            yield from self._resized(part)
            return
        others = self._others(part, part.type)
        if named_parts(value) is None:
            yield from self._neighbours(value, part.held_type)
        else:
            others = [other for other in others if type(other) is not type(value)]
        yield from others[:_MOST_BORROWED]

    def _others(self, part: Part, type_: t.Type | None) -> list[Any]:
        """Values seen in this field. Where it shows too few, values drawn from its type."""
        found = list(self._seen[_place(part)].values())
        if len(found) < 2 and type_ not in (t.INT, t.SCREEN, t.SPRITE, t.ARRAY):
            if type_ not in self._generated:
                self._generated[type_] = self._declared.some(type_, 8, self._seed)
            found += self._generated[type_]
        return self._chance.sample(found, len(found))

    def _neighbours(self, value: Any, type_: t.Type | None) -> Iterator[Any]:
        if isinstance(value, Enum):
            members = list(type(value))
            yield from self._chance.sample(members, min(len(members), 4))
        elif isinstance(value, bool):
            yield not value
        elif getattr(value, "ndim", 0):
            for position in self._chance.sample(range(value.size), min(value.size, 2)):
                changed = value.copy()
                changed.flat[position] ^= True
                yield changed
        elif isinstance(value, int | float | Fraction) or type(value).__module__ == "numpy":
            with suppress(TypeError, OverflowError):
                yield from (value + 1, value - 1)
        elif isinstance(value, str):
            yield from type_.members[:4] if isinstance(type_, t.Choice) else [value + "?"]
        elif isinstance(value, Screen | Sprite) and value.width and value.height:
            rows = [list(row) for row in value.rows()]
            x, y = self._chance.randrange(value.width), self._chance.randrange(value.height)
            rows[y][x] = (rows[y][x] + 1) % 16
            yield type(value).from_rows(rows)

    def _resized(self, part: Part) -> Iterator[Any]:
        if isinstance(part.held_type, t.Tuple):
            return
        kind, items = type(part.value), items_of(part.value)
        for index in self._chance.sample(range(len(items)), min(len(items), 2)):
            yield kind([*items[:index], *items[index + 1 :]])
        present = set(map(snapshot, items))
        item = getattr(part.held_type, "entry", None)
        others = self._others(part, item) or ([0] if item == t.INT else [])
        new = [other for other in others if snapshot(other) not in present]
        for extra in new[:_MOST_BORROWED] or others[:1]:
            yield kind([*items, extra])


def _place(part: Part) -> Hashable:
    """Where values may be swapped. A list's items would not do for a dict in the same field."""
    kind = type(part.value)
    return part.field, part.type, kind.__name__ if kind in COLLECTIONS else None
