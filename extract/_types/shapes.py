"""What the layouts and readings hold where no annotation says it.

Shapes only suggest types. A wrong one makes the data unfit, and can never make a theorem false.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from enum import Enum
from random import Random
from typing import Any

import msgspec

from .._portable import attributes, is_frozen, is_itself_only

# For each class that a value may have, the shapes of its parts: {"list": [{"int": []}], "None": []}
Shape = dict[str, list[Any]]
# A class, a field, and how many containers lie between that and a place.
Slot = tuple[str, str, int]
ABSENT = "absent"
# A longer tuple is a sequence of like items.
_LONGEST_RECORD = 4
# Containers may form a circle.
_DEEPEST = 4


class Shapes(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    # By class, as in `model/game.py:Sprite`, and by attribute.
    fields: dict[str, dict[str, Shape]] = {}
    # The places at which one value holds one changeable object.
    aliased: list[list[Slot]] = []
    # Of the layouts and of the readings themselves.
    wholes: dict[str, Shape] = {}
    # Of a game's source, by file: its tables of sprites and levels, written out. They are trusted.
    tables: dict[str, str] = {}


def shapes_of(values: Mapping[str, Iterable[object]], name_of: Callable[[type], str]) -> Shapes:
    fields = defaultdict[str, dict[str, Shape]](dict)
    kinds, aliased = set[tuple[str, ...]](), set[frozenset[Slot]]()
    wholes = {name: Shape() for name in values}
    for name, root in ((name, one) for name, own in values.items() for one in own):
        first: dict[int, Slot] = {}
        pending: list[tuple[Any, Shape, Slot]] = [(root, wholes[name], ("", "", 0))]
        for value, shape, slot in pending:
            if type(value) in (int, bool, str):
                shape[type(value).__name__] = []
                continue
            own = attributes(value)
            is_named = own is not None or isinstance(value, Enum)
            head, columns = (name_of(type(value)), []) if is_named else _outline(value)
            parts = shape.setdefault(head, [{} for _ in columns])
            if _can_change(value, own):
                if id(value) in first:
                    aliased.add(frozenset([first[id(value)], slot]))
                    # Each place that has a container needs room for its items.
                    if own is not None or slot[2] > _DEEPEST:
                        continue
                first.setdefault(id(value), slot)
            kinds.add((head, *(own or ())))
            for field, held in (own or {}).items():
                pending.append((held, fields[head].setdefault(field, {}), (head, field, 0)))
            for column, part in zip(columns, parts, strict=True):
                items = column if set(map(type, column)) - {int} else [0] * bool(column)
                pending += [(item, part, (*slot[:2], slot[2] + 1)) for item in items]
    for head, *present in sorted(kinds):
        for name in fields.get(head, {}).keys() - set(present):
            fields[head][name][ABSENT] = []
    return Shapes(dict(fields), sorted(map(sorted, aliased)), wholes)


def _can_change(value: object, own: object) -> bool:
    if own is None:
        return type(value).__hash__ is None or type(value) is Random
    return not (isinstance(value, tuple) or is_frozen(value)) or is_itself_only(value)


def _outline(value: Any) -> tuple[str, list[Collection[Any]]]:
    """The name of its class, and the values of each of its parts."""
    name = "None" if value is None else type(value).__name__
    if hasattr(value, "dtype"):
        return f"{name} {value.ndim} {value.dtype}", []
    if isinstance(value, Mapping):
        return name, [value.keys(), value.values()]
    if isinstance(value, tuple) and len(value) <= _LONGEST_RECORD:
        return f"tuple of {len(value)}", [[item] for item in value]
    return name, [value] if name in ("list", "tuple", "deque", "set", "frozenset") else []
