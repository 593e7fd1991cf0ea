"""Looking into a model's values, whatever their types.

Every walk over a live value goes by `named_parts` and `contents`: a new kind is taught to those.
"""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from dataclasses import fields, is_dataclass
from functools import lru_cache
from random import Random
from typing import Any

from .._documents import Count, Document
from .._screens.pictures import Screen, Sprite

_SCALARS = frozenset({int, bool, str, float, type(None)})


@lru_cache(maxsize=256)
def _field_names(kind: type) -> tuple[str, ...] | None:
    if is_dataclass(kind) and not issubclass(kind, Screen | Sprite):
        return tuple(field.name for field in fields(kind))
    return getattr(kind, "_fields", None) if issubclass(kind, tuple) else None


def named_parts(value: object) -> dict[str, Any] | None:
    """The fields of a dataclass or a `NamedTuple`. A picture counts as one value."""
    kind: Any = type(value)
    names = _field_names(kind)
    return None if names is None else {name: getattr(value, name) for name in names}


def contents(value: Any) -> Iterable[Any] | None:
    """What a value directly holds: its fields, its items, or a mapping's pairs."""
    if (parts := named_parts(value)) is not None:
        return parts.values()
    if isinstance(value, Mapping):
        return value.items()
    if isinstance(value, Random):
        return value.getstate()
    if getattr(value, "ndim", None) == 0:
        return None if is_hashable(value) else [value.item()]
    if isinstance(value, Collection) and not isinstance(value, str | bytes | range):
        return value.tolist() if hasattr(value, "tolist") else value
    return None


def is_hashable(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True


def snapshot(value: object) -> Hashable:
    """A key that is equal for equal values, and that stays as it is when the value is changed."""
    return value if is_hashable(value) else _key(value, snapshot)


def by_fields(value: object) -> Hashable:
    """Like `snapshot`, but deaf to a class's own `==`, which may overlook a field."""
    return value if type(value) in _SCALARS else _key(value, by_fields)


def _key(value: object, key_of_part: Callable[[Any], Hashable]) -> Hashable:
    if (held := contents(value)) is None:
        return value if is_hashable(value) else (type(value), repr(value))
    if isinstance(value, set | frozenset):
        return frozenset(map(key_of_part, held))
    kind: object = dict if isinstance(value, Mapping) else type(value)
    return kind, tuple(map(key_of_part, held))


class Size(Document):
    """How much a value holds: its pictures' pixels, and its other numbers, strings and tags."""

    values: Count = 0
    pixels: Count = 0


def size_of(value: object) -> Size:
    values, pixels, waiting = 0, 0, [value]
    while waiting:
        item = waiting.pop()
        if isinstance(item, Screen | Sprite):
            pixels += item.width * item.height
        elif (held := contents(item)) is not None:
            waiting.extend(held)
        elif item is not None:
            values += 1
    return Size(values, pixels)
